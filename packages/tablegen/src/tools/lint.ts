// Finds what is legal but does nothing.
import type { Diagnostic, SourceFile } from '@wavesmith/support';
import type { EvaluateOptions } from '../api/types';
import { runProgram } from '../compile/program';
import { castToField } from '../evaluation/casts';
import type { Observer } from '../evaluation/observer';
import type { Override } from '../evaluation/records';
import type { World } from '../evaluation/world';
import { StepKind } from '../model/history';
import type { Name } from '../model/names';
import type { Draft } from '../model/record';
import type { Template } from '../model/templates';
import type { Term } from '../model/terms';
import { Problem, toDiagnostic } from '../problem';
import type { Position } from '../syntax/source-map';
import type * as Tree from '../syntax/tree';

/** A comment with this in it, on a warning's line or alone on the line before, silences the warning. */
const ALLOWANCE = /\/\/.*\blint: allow\b/;

/** The warnings, in order of place. An error is thrown. */
export function lint(file: SourceFile, options: EvaluateOptions = {}): Diagnostic[] {
  const warnings: Diagnostic[] = [];
  const report = (diagnostic: Diagnostic): void =>
    void (diagnostic.severity === 'warning' && warnings.push(diagnostic));
  const linter = new Linter();
  const world = runProgram(file, { ...options, report }, linter);
  for (const problem of linter.problems(world)) warnings.push(toDiagnostic('warning', problem, world.sources));
  const { files } = world.sources;
  return warnings
    .filter((warning) => !isAllowed(warning))
    .sort(
      ({ location: left }, { location: right }) =>
        files.indexOf(left!.file) - files.indexOf(right!.file) || left!.offset - right!.offset,
    );
}

function isAllowed({ location }: Diagnostic): boolean {
  const { file, offset } = location!;
  const lineStart = offset - file.position(offset).column + 1;
  const lineBefore = lineStart === 0 ? '' : file.lineAt(lineStart - 1).trim();
  return ALLOWANCE.test(file.lineAt(offset)) || (lineBefore.startsWith('//') && ALLOWANCE.test(lineBefore));
}

/** What one `let` did to all the records that it reached. */
interface LetUse {
  readonly field: Name;
  recordCount: number;
  overriddenCount: number;
  overriddenAt: Position | undefined;
  /** The value that it gave and the one before, for each record. Undefined once it is known to have changed something. */
  changes: [before: Term, after: Term][] | undefined;
}

class Linter implements Observer {
  private readonly lets = new Map<Position, LetUse>();
  private readonly usedTemplates = new Set<Template>();
  private readonly multiclasses: Tree.Identifier[] = [];

  statementStarted(node: Tree.Statement): void {
    if (node.kind === 'multiclass') this.multiclasses.push(node.name);
  }

  typeUsed(_node: Tree.Identifier, name: Name, kind: string): void {
    if (kind !== 'deftype') this.usedTemplates.add(kind === 'class' ? name.class! : name.multiclass!);
  }

  outerLetCompiled(override: Override): void {
    this.useOf(override);
  }

  overriding(record: Draft, override: Override): void {
    const { name, bits, value, position } = override;
    const use = this.useOf(override);
    use.recordCount++;
    const after = bits === undefined ? castToField(value, record.shape.find(name)!.type) : undefined;
    if (after === undefined) use.changes = undefined;
    else use.changes?.push([record.get(name)!, after]);
    if (bits === undefined) this.noteOverridden(record, name, position);
  }

  /** Looks only at the `let`s of this same record. To replace what a class or a multiclass gave is another matter. */
  private noteOverridden(record: Draft, field: Name, position: Position): void {
    for (let step = record.history; step?.kind === StepKind.Let || step?.kind === StepKind.Set; step = step.previous) {
      if (step.subject !== field) continue;
      const earlier = this.lets.get(step.position);
      if (earlier !== undefined) {
        earlier.overriddenCount++;
        earlier.overriddenAt ??= position;
      }
      if (step.kind === StepKind.Let) return;
    }
  }

  *problems(world: World): Iterable<Problem> {
    const isSame = ([before, after]: [Term, Term]): boolean =>
      world.identities.of(before) === world.identities.of(after);
    for (const [position, { field, recordCount, overriddenCount, overriddenAt, changes }] of this.lets) {
      const complain = (reason: string): Problem =>
        new Problem(`this 'let' of '${field.text}' has no effect: ${reason}`, position);
      if (recordCount === 0) yield complain('it reaches no record');
      else if (overriddenCount === recordCount)
        yield complain('it is always overridden').note('overridden here', overriddenAt);
      else if (changes?.every(isSame)) yield complain('the field has that value already');
    }
    for (const declared of world.classes) {
      if (!this.usedTemplates.has(declared))
        yield new Problem(`unused class: ${declared.name}`, declared.body.position);
    }
    for (const { text, start } of this.multiclasses) {
      if (!this.usedTemplates.has(world.name(text).multiclass!)) yield new Problem(`unused multiclass: ${text}`, start);
    }
  }

  private useOf({ name, position }: Override): LetUse {
    let use = this.lets.get(position);
    if (use === undefined) {
      this.lets.set(
        position,
        (use = { field: name, recordCount: 0, overriddenCount: 0, overriddenAt: undefined, changes: [] }),
      );
    }
    return use;
  }
}
