// Most .td files mean something only where another includes them. This finds the file to evaluate, and its include paths.
import { parseAllDocuments } from 'yaml';
import type { FileSystem } from './environment';
import { baseNameOf, folderOf, resolve } from './paths';

export interface Root {
  readonly path: string;
  readonly includePaths: readonly string[];
}

export interface Settings {
  /** Searched before the folders that are guessed. */
  readonly includePaths?: readonly string[];
  /** The path of a `tablegen_compile_commands.yml`, where it is not beside the sources or in their `build` folder. */
  readonly compileCommands?: string;
}

const DATABASE = 'tablegen_compile_commands.yml';
/** How many folders, from the file's own upwards, may hold its root. */
const ROOT_SEARCH_DEPTH = 3;

export function findRoot(path: string, settings: Settings, files: FileSystem): Root {
  const graph = new IncludeGraph(files);
  const folders = ancestorsOf(path);
  const guess = (root: string): Root => ({ path: root, includePaths: guessIncludePaths(root, settings) });
  const listed = graph.choose(path, readDatabase(folders, settings, files));
  if (listed !== undefined) return listed;
  const neighbours = folders.slice(0, ROOT_SEARCH_DEPTH).flatMap((folder) =>
    files
      .list(folder)
      .filter((name) => name.endsWith('.td'))
      .map((name) => `${folder}/${name}`),
  );
  return graph.choose(path, [...new Set([path, ...neighbours])].map(guess))!;
}

/** Innermost first. The file system's root is the empty path. */
function ancestorsOf(path: string): string[] {
  const folder = folderOf(path);
  return folder === '' ? [folder] : [folder, ...ancestorsOf(folder)];
}

function guessIncludePaths(root: string, { includePaths = [] }: Settings): string[] {
  return [...includePaths, ...ancestorsOf(root).flatMap((folder) => [`${folder}/`, `${folder}/include`])];
}

/** LLVM's build writes one YAML document for each root, with `filepath` and `includes`. */
function readDatabase(folders: readonly string[], { compileCommands }: Settings, files: FileSystem): Root[] {
  const places =
    compileCommands === undefined
      ? folders.flatMap((folder) => [`${folder}/${DATABASE}`, `${folder}/build/${DATABASE}`])
      : [compileCommands];
  for (const place of places) {
    const bytes = files.readFile(place);
    if (bytes === undefined) continue;
    return parseAllDocuments(new TextDecoder().decode(bytes), { logLevel: 'silent' }).flatMap((document) => {
      const [filepath, includes] = [document.get('filepath'), document.get('includes')];
      if (typeof filepath !== 'string') return [];
      const path = resolve(folderOf(place), filepath);
      const includePaths = typeof includes === 'string' ? includes.split(';').filter(Boolean) : [];
      return [
        { path, includePaths: [...includePaths.map((folder) => resolve(folderOf(place), folder)), folderOf(path)] },
      ];
    });
  }
  return [];
}

/** Follows `include` lines without evaluating anything. */
class IncludeGraph {
  private readonly includes = new Map<string, string[] | undefined>();

  constructor(private readonly files: FileSystem) {}

  /** Of the candidates that reach the file: one named after its folder, or else the smallest that no other includes. */
  choose(path: string, candidates: readonly Root[]): Root | undefined {
    const reaching = candidates
      .map((root) => ({ root, reach: this.reachOf(root) }))
      .filter(({ reach }) => reach.has(path));
    const named = reaching.find(({ root }) => baseNameOf(root.path) === `${baseNameOf(folderOf(root.path))}.td`);
    const outermost = reaching.filter(
      ({ root, reach }) => !reaching.some((other) => other.reach.has(root.path) && !reach.has(other.root.path)),
    );
    return (named ?? outermost.sort((left, right) => left.reach.size - right.reach.size).at(0))?.root;
  }

  private reachOf({ path, includePaths }: Root): Set<string> {
    const reach = new Set([path]);
    for (const file of reach) {
      for (const name of this.includesOf(file) ?? []) {
        const found = includePaths
          .map((folder) => resolve(folder, name))
          .find((each) => this.includesOf(each) !== undefined);
        if (found !== undefined) reach.add(found);
      }
    }
    return reach;
  }

  /** Undefined for a file that is not there. */
  private includesOf(path: string): string[] | undefined {
    if (!this.includes.has(path)) {
      const bytes = this.files.readFile(path);
      const text = bytes && new TextDecoder().decode(bytes);
      this.includes.set(
        path,
        text === undefined ? undefined : [...text.matchAll(/^[ \t]*include\s+"([^"\n]+)"/gm)].map(([, name]) => name),
      );
    }
    return this.includes.get(path);
  }
}
