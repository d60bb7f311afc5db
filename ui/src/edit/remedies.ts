/** The ways past a refusal that the user may accept. */
import type { Failure, Request, Wish } from '../bindings';

function withOption(request: Request, option: 'replace' | 'force'): Request {
  if (request.action === 'all') return { ...request, requests: request.requests.map((one) => withOption(one, option)) };
  if (request.action === 'repair-first') return { ...request, request: withOption(request.request, option) };
  return request.action === 'set' ? { ...request, [option]: true } : request;
}

export function remedyFor({ code }: Failure, wish: Wish): { label: string; wish: Wish } | undefined {
  if (typeof wish === 'string' || !('request' in wish)) return undefined;
  const remedies: Record<string, [string, Request]> = {
    'repairable-file': ['Repair it too', { action: 'repair-first', request: wish.request }],
    'would-replace': ['Replace them', withOption(wish.request, 'replace')],
    'unknown-key': ['Write it anyway', withOption(wish.request, 'force')],
  };
  const [label, request] = remedies[code] ?? [];
  return label && request && JSON.stringify(request) !== JSON.stringify(wish.request)
    ? { label, wish: { request } }
    : undefined;
}
