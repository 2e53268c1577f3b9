// The signatures of IR functions, as text, and a kernel that calls a function of any signature with values from memory.

export interface Parameter {
  readonly type: string;
  /** Those that a call has to repeat, such as `signext`. */
  readonly attributes: string;
}

export interface Signature {
  readonly name: string;
  readonly convention: string;
  readonly result: Parameter;
  readonly parameters: readonly Parameter[];
}

/** The bytes that each value has to itself, in the input and in the output. */
export const SLOT_SIZE = 128;
/** For each work-item. In the output, the result comes first, and then what each pointer points to. */
export const SLOTS = 8;

const SCALAR = String.raw`i\d+|half|bfloat|float|double`;
const TYPE = String.raw`void|${SCALAR}|<\d+ x (?:${SCALAR})>|ptr(?: addrspace\([015]\))?(?! addrspace)`;
const DEFINITION = new RegExp(String.raw`^define ([^@{[\n]*?)(${TYPE}) @([\w.$]+)\((.*)\)[^()\n]*$`, 'gm');
const PARAMETER = new RegExp(String.raw`^(${TYPE})( (?!.*(?:byval|byref|sret|inreg|addrspace)).*)?$`);

function parameter(type: string, words: string): Parameter {
  return { type, attributes: /\b(signext|zeroext)\b/.exec(words)?.[0] ?? '' };
}

/** Of the functions that a module defines, those whose values `callerKernel` can make up. */
export function callableSignatures(module: string): Signature[] {
  return [...module.matchAll(DEFINITION)].flatMap(([, words, result, name, list]) => {
    const matches = (list.match(/(?:[^,(]|\([^)]*\))+/g) ?? []).map((text) => PARAMETER.exec(text.trim()));
    const convention = /\b(amdgpu_\w+|spir_kernel|ptx_kernel|fastcc|coldcc|cc ?\d+)\b/.exec(words)?.[0] ?? '';
    if (
      !['', 'fastcc'].includes(convention) ||
      matches.includes(null) ||
      matches.length >= SLOTS ||
      result.startsWith('ptr')
    )
      return [];
    const parameters = matches.map((match) => parameter(match![1], match![2] ?? ''));
    const fits = [result, ...parameters.map(({ type }) => type)].every(
      (type) => shapeOf(type).bits * shapeOf(type).count <= 8 * SLOT_SIZE,
    );
    return fits ? { name, convention, result: parameter(result, words), parameters } : [];
  });
}

export interface Shape {
  /** Such as `float` or `i16`. */
  readonly element: string;
  readonly bits: number;
  readonly count: number;
}

const FLOAT_BITS: Readonly<Record<string, number>> = { half: 16, bfloat: 16, float: 32, double: 64 };

/** A pointer stands for the words that it points to. */
export function shapeOf(type: string): Shape {
  if (type === 'void' || type.startsWith('ptr'))
    return { element: 'i32', bits: 32, count: type === 'void' ? 0 : SLOT_SIZE / 4 };
  const [, count = '1', element] = /^(?:<(\d+) x )?(\w+)/.exec(type)!;
  return { element, bits: FLOAT_BITS[element] ?? Number(element.slice(1)), count: Number(count) };
}

function argumentLines({ type }: Parameter, slot: number): string[] {
  const place = (buffer: string): string =>
    `%${buffer}${slot} = getelementptr i8, ptr addrspace(1) %${buffer}s, i32 ${slot * SLOT_SIZE}`;
  const lines = [place('input'), place('output')];
  if (!type.startsWith('ptr')) return [...lines, `%value${slot} = load ${type}, ptr addrspace(1) %input${slot}`];
  if (type.includes('(5)'))
    return [
      ...lines,
      `%value${slot} = alloca <8 x i32>, addrspace(5)`,
      `store <8 x i32> zeroinitializer, ${type} %value${slot}`,
    ];
  return [
    ...lines,
    `%value${slot} = ${!type.includes('(1)') ? 'addrspacecast' : 'bitcast'} ptr addrspace(1) %output${slot} to ${type}`,
  ];
}

/** The kernel takes the output, the input, and `more`. `prelude` may compute `callee` from those. */
export function callerKernel(
  name: string,
  signature: Signature,
  callee: string,
  more = '',
  prelude: readonly string[] = [],
): string {
  const { convention, result, parameters } = signature;
  const values = parameters.map(({ type, attributes }, index) => `${type} ${attributes} %value${index + 1}`);
  const call = `call ${convention} ${result.attributes} ${result.type} ${callee}(${values.join(', ')})`;
  const copyBack = ({ type }: Parameter, slot: number): string[] =>
    type.includes('(5)')
      ? [
          `%left${slot} = load <8 x i32>, ${type} %value${slot}`,
          `store <8 x i32> %left${slot}, ptr addrspace(1) %output${slot}`,
        ]
      : [];
  return [
    `define amdgpu_kernel void @${name}(ptr addrspace(1) %out, ptr addrspace(1) %in${more}) "amdgpu-flat-work-group-size"="1,256" {`,
    '%id = call i32 @llvm.amdgcn.workitem.id.x()',
    `%start = mul i32 %id, ${SLOTS * SLOT_SIZE}`,
    '%inputs = getelementptr i8, ptr addrspace(1) %in, i32 %start',
    '%outputs = getelementptr i8, ptr addrspace(1) %out, i32 %start',
    ...prelude,
    ...parameters.flatMap((each, index) => argumentLines(each, index + 1)),
    ...(result.type === 'void'
      ? [call]
      : [`%result = ${call}`, `store ${result.type} %result, ptr addrspace(1) %outputs`]),
    ...parameters.flatMap((each, index) => copyBack(each, index + 1)),
    'ret void',
    '}\n',
  ].join('\n');
}

/** A function's text, with that of the functions that it names, and the attributes of all. */
export function bodyOf(ir: string, name: string, seen = new Set<string>()): string {
  const start = seen.has(name) ? -1 : ir.search(new RegExp(`^define .*@${name.replace(/[.$]/g, '\\$&')}\\(`, 'm'));
  seen.add(name);
  if (start < 0) return '';
  const body = ir.slice(start, ir.indexOf('\n}', start));
  const attributes = [...new Set(body.match(/#\d+/g))].map((id) => new RegExp(`^attributes ${id} .*`, 'm').exec(ir));
  return [body, ...attributes, ...[...body.matchAll(/@([\w.$]+)/g)].map(([, callee]) => bodyOf(ir, callee, seen))].join(
    '\n',
  );
}
