// A path here is the decoded path of a `file:` URI, on every system.

export function pathOf(uri: string): string {
  return decodeURIComponent(new URL(uri).pathname);
}

export function uriOf(path: string): string {
  return `file://${encodeURI(path).replace(/[#?]/g, encodeURIComponent)}`;
}

/** Without `.`, `..` and doubled slashes. */
export function normalize(path: string): string {
  return pathOf(uriOf(path.replace(/\/+/g, '/')));
}

export function resolve(folder: string, path: string): string {
  const portable = path.replaceAll('\\', '/').replace(/^[A-Za-z]:/, '/$&');
  return normalize(portable.startsWith('/') ? portable : `${folder}/${portable}`);
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function baseNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
