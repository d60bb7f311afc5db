//! An empty Tauri window, which `scripts/bench-window` measures Precedent's against. It shows the HTML file in `PAGE`.

use tauri::http::Response;
use tauri::{WebviewUrl, WebviewWindowBuilder};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let page = std::fs::read(std::env::var("PAGE")?)?;
    tauri::Builder::default()
        .register_uri_scheme_protocol("empty", move |_, _| {
            let html = Response::builder().header("Content-Type", "text/html; charset=utf-8");
            html.body(page.clone()).expect("the header is valid")
        })
        .setup(|app| {
            let page = WebviewUrl::CustomProtocol("empty://localhost".parse()?);
            WebviewWindowBuilder::new(app, "main", page).inner_size(1280.0, 800.0).build()?;
            Ok(())
        })
        .run(tauri::generate_context!())?;
    Ok(())
}
