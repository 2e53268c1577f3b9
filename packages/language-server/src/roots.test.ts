import { findRoot } from './roots';

function filesOf(texts: Record<string, string>) {
  return {
    readFile: (path) => (Object.hasOwn(texts, path) ? new TextEncoder().encode(texts[path]) : undefined),
    list: (folder) =>
      Object.keys(texts).flatMap((path) =>
        path.startsWith(`${folder}/`) ? path.slice(folder.length + 1).split('/')[0] : [],
      ),
  };
}

const TREE = {
  '/llvm/include/Base.td': '',
  '/llvm/Toy/Main.td': 'include "Base.td"\ninclude "parts/Ops.td"',
  '/llvm/Toy/Tables.td': 'include "Main.td"',
  '/llvm/Toy/parts/Ops.td': 'include "parts/More.td"',
  '/llvm/Toy/parts/More.td': '',
  '/llvm/Toy/Alone.td': 'include "Alone.td"',
};

it('takes the outermost file that includes this one, or the file itself', () => {
  expect(findRoot('/llvm/Toy/parts/More.td', {}, filesOf(TREE)).path).toBe('/llvm/Toy/Tables.td');
  expect(findRoot('/llvm/Toy/Alone.td', {}, filesOf(TREE)).path).toBe('/llvm/Toy/Alone.td');
});

it('prefers a file that is named after its folder, and guesses include paths', () => {
  const root = findRoot(
    '/llvm/Toy/Main.td',
    {},
    filesOf({ ...TREE, '/llvm/Toy/Toy.td': 'include "Tables.td"', '/llvm/Toy/Z.td': 'include "Toy.td"' }),
  );
  expect(root.path).toBe('/llvm/Toy/Toy.td');
  expect(root.includePaths).toContain('/llvm/include');
});

it("reads the build's list of roots", () => {
  const database =
    '--- !FileInfo:\n  filepath: "/x/Other.td"\n  includes: ""\n--- !FileInfo:\n  filepath: "../Toy/Main.td"\n  includes: "/llvm/include;/extra"\n';
  expect(
    findRoot('/llvm/include/Base.td', {}, filesOf({ ...TREE, '/llvm/build/tablegen_compile_commands.yml': database })),
  ).toEqual({
    path: '/llvm/Toy/Main.td',
    includePaths: ['/llvm/include', '/extra', '/llvm/Toy'],
  });
});
