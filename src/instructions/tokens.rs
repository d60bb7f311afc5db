//! A rough count of tokens. Claude's tokenizer is not public, so this goes by script.

pub fn estimate(text: &str) -> usize {
    let hundredths = |character: char| match u32::from(character) {
        0..=0x7f => 27,
        // Latin with accents, Greek, Cyrillic, Hebrew, Arabic.
        0x80..=0x7ff => 50,
        // Hangul, Han, kana and the scripts of South Asia: about one for each character.
        0x800..=0xffff => 110,
        _ => 250,
    };
    text.chars().map(hundredths).sum::<usize>().div_ceil(100)
}

#[cfg(test)]
mod tests {
    use super::estimate;

    #[test]
    fn korean_costs_more_for_each_character_than_english() {
        assert_eq!(estimate("Run the tests before each commit."), 9);
        assert_eq!(estimate("커밋하기 전에 테스트를 실행하세요."), 18);
    }
}
