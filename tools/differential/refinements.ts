// Each rewrites IR to settle something that it leaves open. Both compilers are then given the rewritten text.
import { shapeOf } from './signatures';
import { ITEMS } from './trials';

const INTEGERS = String.raw`i\d+|<\d+ x i\d+>`;
const SHIFT = new RegExp(String.raw`^(.* = (?:shl|lshr|ashr)(?: nuw| nsw| exact)* (${INTEGERS}) .*, )(%[^\s,]+)`, 'gm');
const DIVISION = new RegExp(String.raw`^(.* = [su](?:div|rem)(?: exact)? (${INTEGERS}) .*, )(%[^\s,]+)`, 'gm');
const ELEMENT = /^(.* = (?:extract|insert)element <(\d+) x .*, (i\d+) )(%[^\s,]+)[ \t]*$/gm;
const ARRAY_ELEMENT = /^(.* = getelementptr (?:inbounds )?\[([1-9]\d*) x .*, i\d+ 0, (i\d+) )(%[^\s,]+)[ \t]*$/gm;
const LANE = /^(.*@llvm\.amdgcn\.readlane.*, i32 )(%[^\s,)]+)/gm;
/** The types that may not fill their bytes. */
const BITS = String.raw`i\d+|<\d+ x i1>`;
const LOAD = new RegExp(String.raw`^\s*(%\S+) = load (volatile )?(${BITS})(,.*)`, 'gm');
const STORE = new RegExp(String.raw`^\s*store (volatile )?(${BITS}) (%[^\s,]+)(,.*)`, 'gm');
const SMALL_ALLOCA = /^\s*(%\S+) = alloca ([<[]\d{1,2} x \w+[>\]]|\w+),(?: align \d+,)? addrspace\(5\).*/gm;
const ARRAY_VARIABLE = /^(@.* (?:global|constant) )(\[\d+ x \w+\]) (c".*"|\[.*\])/gm;
/** Up to its first instruction. */
const KERNEL_START = /^(define .*amdgpu_kernel .*\{\s*\n)((?:[\w.]+:.*\n)?)/gm;
const CONVERSION = new RegExp(String.raw`= (fpto[su]i) (.*) to (${INTEGERS})`, 'g');

/** For undefined values, and in small objects on the stack. */
export function withZeros(ir: string): string {
  return ir
    .replace(SMALL_ALLOCA, '$&\nstore $2 zeroinitializer, ptr addrspace(5) $1')
    .replace(/^(?![@!]).*/gm, (line) => line.replace(/(?<=[ (])(undef|poison)\b(?![.\w])/g, 'zeroinitializer'));
}

export function withExactArithmetic(ir: string): string {
  return ir
    .replace(/ (fast|nnan|ninf|nsz|arcp|contract|afn|reassoc)(?= )/g, '')
    .replace(/("denormal-fp-math(?:-f32)?")="[^"]*"/g, '$1="ieee,ieee"')
    .replace(/, !fpmath !\d+/g, '')
    .replace(/"(unsafe|no-nans|no-infs|no-signed-zeros|approx-func)-fp-math"="true"/g, '"$1-fp-math"="false"')
    .replace(/^declare .*@llvm\.fmuladd\..*/gm, '')
    .replaceAll('@llvm.fmuladd.', '@llvm.fma.');
}

export function withoutPromises(ir: string): string {
  return ir.replace(/ (nuw|nsw|exact|disjoint|nneg)(?= )|, !range !\d+/g, '').replaceAll('"amdgpu-no-', '"not-');
}

function splat(type: string, value: number): string {
  return type.startsWith('<') ? `splat (${shapeOf(type).element} ${value})` : `${value}`;
}

/** Shifts, divisions, indices of elements and of lanes, conversions to integers, and counts of zero bits. */
export function withOperandsInRange(ir: string): string {
  let count = 0;
  const through = (start: string, operation: string): string =>
    `%ranged.${++count} = ${operation}\n${start}%ranged.${count}`;
  return ir
    .replace(SHIFT, (_, start, type, amount) =>
      through(start, `urem ${type} ${amount}, ${splat(type, shapeOf(type).bits)}`),
    )
    .replace(DIVISION, (_, start, type, divisor) =>
      through(start, `call ${type} @llvm.umax(${type} ${divisor}, ${type} ${splat(type, 1)})`),
    )
    .replace(ELEMENT, (_, start, length, type, index) => through(start, `urem ${type} ${index}, ${length}`))
    .replace(ARRAY_ELEMENT, (_, start, length, type, index) => through(start, `urem ${type} ${index}, ${length}`))
    .replace(LANE, (_, start, lane) => through(start, `urem i32 ${lane}, ${ITEMS}`))
    .replace(CONVERSION, '= call $3 @llvm.$1.sat($2)')
    .replace(/(call .*@llvm\.(?:ctlz|cttz|abs)\..*, i1 )(true|1)\)/g, '$1false)');
}

/** Integers come from memory, and go there, as whole bytes. */
export function withoutPaddingBits(ir: string): string {
  let count = 0;
  const widen = (
    line: string,
    type: string,
    rewrite: (exact: string, whole: string, name: string) => string,
  ): string => {
    const bits = shapeOf(type).bits * shapeOf(type).count;
    return bits % 8 === 0 ? line : rewrite(`i${bits}`, `i${bits + 8 - (bits % 8)}`, `%bytes.${++count}`);
  };
  const widenParameters = (head: string, label: string): string => {
    const truncations: string[] = [];
    const widened = head.replace(/\b(i\d+) (%[a-z][\w.]*)/g, (parameter, type, value) =>
      widen(parameter, type, (exact, whole, name) => {
        truncations.push(`${value} = trunc ${whole} ${name} to ${exact}\n`);
        return `${whole} ${name}`;
      }),
    );
    return widened + label + truncations.join('');
  };
  return ir
    .replace(KERNEL_START, (_, head, label) => widenParameters(head, label))
    .replace(LOAD, (line, result, volatile = '', type, rest) =>
      widen(line, type, (exact, whole, name) =>
        [
          `${name} = load ${volatile}${whole}${rest}`,
          `${name}.exact = trunc ${whole} ${name} to ${exact}`,
          `${result} = bitcast ${exact} ${name}.exact to ${type}`,
        ].join('\n'),
      ),
    )
    .replace(STORE, (line, volatile = '', type, value, rest) =>
      widen(line, type, (exact, whole, name) =>
        [
          `${name}.exact = bitcast ${type} ${value} to ${exact}`,
          `${name} = zext ${exact} ${name}.exact to ${whole}`,
          `store ${volatile}${whole} ${name}${rest}`,
        ].join('\n'),
      ),
    );
}

/** Moves the variables and a kernel's stack objects, and follows each array variable with zeros. */
export function withGaps(ir: string): string {
  const gap = '%gap = alloca [5 x i64], addrspace(5)\nstore volatile i64 0, ptr addrspace(5) %gap\n';
  const moved = ir
    .replace(KERNEL_START, `$&${gap}`)
    .replace(ARRAY_VARIABLE, '$1{ $2, [256 x i8] } { $2 $3, [256 x i8] zeroinitializer }');
  return `${moved}\n@gap = protected addrspace(4) constant [4100 x i8] zeroinitializer\n`;
}

/** Every lane does the work of this one. */
export function asItem(ir: string, item: number): string {
  return ir.replace(/= (tail )?call i32 @llvm\.amdgcn\.workitem\.id\.x\(\).*/g, `= add i32 0, ${item}`);
}

const BEFORE_TYPE =
  /^(?:(?:hidden|protected|extern_weak|dso_local|amdgpu_gfx|\w+cc|signext|zeroext|inreg|noalias|noundef) )*/;

/** Functions that the module only declares give zero, and its variables from elsewhere hold zero. */
export function withDefinitions(ir: string): string {
  return ir
    .replace(/^declare (.*) (@(?!llvm\.)[\w.]+\((?!.*\.\.\.).*\)[^(),;\n]*)$/gm, (_, head: string, rest) => {
      const type = head.replace(BEFORE_TYPE, '');
      return `define weak ${head.replace('extern_weak ', '')} ${rest} {\nret ${type === 'void' ? type : `${type} zeroinitializer`}\n}`;
    })
    .replace(
      /^(@.* = )external ((?:(?!addrspace\(3\)).)*?(?:global|constant) .*?)((?:, align \d+)?)[ \t]*$/gm,
      '$1weak $2 zeroinitializer$3',
    );
}
