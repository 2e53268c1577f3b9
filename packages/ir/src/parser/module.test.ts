import { decodeSource, DiagnosticError, SourceFile } from '@wavesmith/support';
import { I32, I64, IrFlag, IrOpcode, parseModule, pointerType, structType, ValueKind, vectorType } from '../index';

const parse = (text) => parseModule(new SourceFile('test.ll', text));
const bodyOf = (module) => module.parseBody(module.functions.find((fn) => !fn.isDeclaration));
const inFunction = (lines) => `define void @f(i32 %a, ptr %p, i1 %c) {\n${lines}\n}`;

function errorOf(text) {
  try {
    const module = parse(text);
    module.functions.filter((fn) => !fn.isDeclaration).forEach((fn) => module.parseBody(fn));
  } catch (error) {
    if (error instanceof DiagnosticError) return error.message.split('\n')[0];
    throw error;
  }
  return 'accepted';
}

const EXAMPLE = `target triple = "some-triple"
@table = internal addrspace(4) constant %pair { i32 -1, ptr @f }, align 16 ; a brace in a comment: { é
%pair = type { i32, ptr }
define fastcc i32 @f(ptr addrspace(1) noalias align 8 %p, i32) #0 !size !0 {
  br label %loop
loop:
  %i = phi i32 [ %0, %1 ], [ %next, %loop ]
    #dbg_value(i32 %i, !0, !DIExpression(), !0)
  %v = load atomic i32, ptr addrspace(1) %p syncscope("agent") acquire, align 4, !range !0, !dbg !0
  %next = add nuw i32 %i, ptrtoint (ptr addrspace(4) @table to i32)
  %done = icmp slt i32 %next, %v
  br i1 %done, label %loop, label %"the end"
"the end":
  %r = tail call i32 asm "}", "=v"()
  ret i32 %r
}
attributes #0 = { nounwind "key"="value" memory(argmem: read) }
!llvm.module.flags = !{!1}
!0 = !{i32 0, i32 64}
!1 = !{i32 1, !"version", i32 500}`;

describe('a module', () => {
  it.each([
    ['plain', EXAMPLE],
    ['CRLF and a byte-order mark', `\ufeff${EXAMPLE.replaceAll('\n', '\r\n')}`],
  ])('is read whole: %s', (_, text) => {
    const module = parseModule(decodeSource('test.ll', new TextEncoder().encode(text)));
    const [fn] = module.functions;
    const [table] = module.variables;
    expect(module.flags.get('version').bits).toBe(500n);
    expect(table).toMatchObject({ linkage: 'internal', isConstant: true, alignment: 16, type: pointerType(4) });
    expect(table.valueType).toBe(structType([I32, pointerType()]));
    expect(table.initializer.members).toEqual([expect.objectContaining({ bits: 0xffffffffn }), fn]);
    expect(Object.fromEntries(fn.attributes)).toEqual({ nounwind: '', key: 'value', memory: 'argmem: read' });
    expect(fn.parameters[0].attributes.named.get('align')).toBe('8');
    expect(module.globalsUsedBy(fn)).toEqual([table]);

    const { blocks, graph, valueCount } = bodyOf(module);
    const [phi, load, add] = blocks[1].instructions;
    expect([graph, valueCount, blocks[2].name]).toEqual([[[1], [1, 2], []], 10, 'the end']);
    expect(phi.operands).toEqual([fn.parameters[1], add]);
    expect(load.atomicity).toMatchObject({ ordering: 'acquire', syncScope: 'agent' });
    expect([...load.attachments.keys()]).toEqual(['range']);
    expect(add.flags).toBe(IrFlag.NoUnsignedWrap);
    expect(add.operands[1]).toMatchObject({ opcode: IrOpcode.PtrToInt, id: -1 });
    expect(blocks[2].instructions[0].call.callee.kind).toBe(ValueKind.InlineAssembly);
  });

  it.each([
    ['i64 -9223372036854775807', 0x8000000000000001n],
    ['float -1.5', 0xbfc00000n],
    ['float 0x36A0000000000000', 1n],
    ['float 0x7FF4000000000000', 0x7fa00000n],
    ['half 1.0', 0x3c00n],
    ['half 0x3E70000000000000', 1n],
    ['half -0.0', 0x8000n],
    ['bfloat 0xR3F80', 0x3f80n],
    ['bfloat 2.0', 0x4000n],
    ['double 1.0e+00', 0x3ff0000000000000n],
  ])('gives %s its bits', (constant, bits) => {
    expect(parse(`@g = global ${constant}`).variables[0].initializer.bits).toBe(bits);
  });

  it('reads an invoke as a call and a branch that never unwinds', () => {
    const text = inFunction(
      'invoke void %p() to label %on unwind label %pad\non: ret void\npad: %e = landingpad i32 cleanup\nresume i32 %e',
    );
    const { blocks, graph } = bodyOf(parse(text));
    expect(blocks[0].instructions.map(({ opcode }) => opcode)).toEqual([IrOpcode.Call, IrOpcode.Br]);
    expect([blocks[0].terminator.operands[0].bits, graph[0]]).toEqual([1n, [1, 2]]);
  });

  it('keeps the bytes of a binary metadata string', () => {
    const [node] = parse('!name = !{!0}\n!0 = !{i32 1, !"\\82a\\FF"}').namedMetadata('name');
    expect([...node.bytesOf(1)]).toEqual([0x82, 0x61, 0xff]);
  });

  it('lays types out', () => {
    const { dataLayout } = parse('target datalayout = "e-p3:32:32-p7:160:256:256:32-i64:64-v96:128"');
    const mixed = structType([pointerType(3), I64, vectorType(I32, 3)]);
    expect([0, 1, 2].map((field) => dataLayout.memberOffset(mixed, field))).toEqual([0, 8, 16]);
    expect(dataLayout.allocationSize(mixed)).toBe(32);
    expect(dataLayout.allocationSize(structType(mixed.fields, true))).toBe(28);
    expect([dataLayout.storeSize(pointerType(7)), dataLayout.indexBits(7)]).toEqual([20, 32]);
  });
});

describe('a mistake', () => {
  it.each([
    ['%x = ad i32 %a, 1', "2:6: error: unknown instruction 'ad'; did you mean 'add'?"],
    ['%x = add i64 %a, 1', "2:14: error: '%a' has the type 'i32', not 'i64'"],
    ['%x = add i32 %nope, 1\nret void', "2:14: error: undefined value '%nope'"],
    ['%x = fadd i32 %a, %a', "2:1: error: 'fadd' takes floating-point values"],
    ['%x = zext i32 %a to i8', "2:1: error: 'zext' cannot give 'i8'"],
    ['%a = add i32 1, 1', "2:1: error: '%a' is defined twice"],
    ['%x = fadd float 0.1, 1.0', "2:17: error: 'float' cannot hold this number exactly"],
    ['%x = add i32 %a, 1', '3:1: error: the block before this does not end in a terminator'],
    ['br label %gone', "2:10: error: undefined block '%gone'"],
    ['ret i32 0', "2:5: error: this function returns 'void', not 'i32'"],
    ['%x = add i32 %x, 1\nret void', '2:1: error: this uses a value whose definition does not dominate it'],
    ['e: br label %b\nb: %x = phi i32 [0, %e]\nbr label %b', "3:4: error: this phi has no value for '%b'"],
    ['%x = getelementptr {i8}, ptr %p, i32 0, i32 1', "2:1: error: 'getelementptr' takes the i32 constant of a field"],
    ['store i32 0, ptr %p, align 3', '2:28: error: an alignment is a power of two'],
    ['call void @g()', "2:11: error: undefined global '@g'"],
    ['indirectbr ptr %p, []', "2:1: error: the instruction 'indirectbr' is not supported"],
  ])('in a body is located: %s', (lines, message) => {
    expect(errorOf(inFunction(lines))).toContain(`test.ll:${message}`);
  });

  it.each([
    ['hello', "test.ll:1:1: error: expected a top-level entity, found 'hello'"],
    ['define void @f(i32* %p) { ret void }', 'test.ll:1:16: error: typed pointers are not supported'],
    ['%t = type { %t }', "test.ll:1:13: error: the type '%t' contains itself"],
    ['define void @f() {\nret void', "test.ll:1:18: error: this '{' is never closed"],
    ['@g = global [2 x i8] [i8 0]', 'test.ll:1:22: error: too few members'],
    [`@g = external global ${'{'.repeat(9999)}`, 'nesting is deeper than the limit'],
    ['BC\ufffd\ufffd5', 'is LLVM bitcode'],
  ])('outside a body is located: %#', (text, message) => {
    expect(errorOf(text)).toContain(message);
  });

  it('never escapes as another exception, wherever a token is lost', () => {
    for (const { index, 0: token } of EXAMPLE.matchAll(/[\w.]+|\S/g)) {
      expect(errorOf(EXAMPLE.slice(0, index) + EXAMPLE.slice(index + token.length))).toMatch(/^accepted|^test.ll:\d+/);
    }
  });
});
