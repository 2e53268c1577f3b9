import type { Content } from './messages';

export async function fetchContent(): Promise<Content> {
  return (await (await fetch('content.json')).json()) as Content;
}
