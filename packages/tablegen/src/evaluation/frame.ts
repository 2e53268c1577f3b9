import type { Name } from '../model/names';
import type { Draft } from '../model/record';
import type { Template } from '../model/templates';
import { Need, type Term, type VariableTerm } from '../model/terms';
import type { Position } from '../syntax/source-map';
import type { World } from './world';

/** The value of an iterator or local variable. It is undefined while that value is itself being evaluated. */
export interface Binding {
  readonly name: Name;
  /** For an iterator, its `foreach`. */
  readonly position: Position | undefined;
  value: Term | undefined;
  readonly outer: Binding | undefined;
}

const NOTHING: never[] = [];
let stampCount = 0;

/** The values of some variables. Evaluating a term in a frame does all that those values allow, and no more. */
export class Frame {
  readonly id = ++stampCount;
  /** Marks the results that terms remember from this frame. */
  stamp = this.id;
  /** The needs that this frame may meet. */
  supplies: number = Need.AnyEvaluation;

  template: Template | undefined = undefined;
  args: (Term | undefined)[] = NOTHING;
  bindings: Binding | undefined = undefined;
  /** The record that is being finished, whose fields are in view. */
  record: Draft | undefined = undefined;
  /** Set when a field was found to depend on itself, which makes remembered results partial. */
  metCycle = false;
  /** For a view of another frame: its variables are those of `outer`, except `hidden`. */
  outer: Frame | undefined = undefined;
  private hidden: readonly VariableTerm[] = NOTHING;
  /** For a loop, the needs that its iterator may meet, and the frame that serves any term without them just as well. */
  varying = -1;
  invariant: Frame = this;
  private postponing: Frame | undefined = undefined;

  constructor(readonly world: World) {}

  /** The frame keeps the array. */
  static forArguments(world: World, template: Template, args: (Term | undefined)[]): Frame {
    const frame = new Frame(world);
    frame.supplies |= template.need;
    frame.template = template;
    frame.args = args;
    return frame;
  }

  /** Nothing more will become known: fields have their last values, and what is not defined by now is absent. */
  static forFinish(world: World, record?: Draft): Frame {
    const frame = new Frame(world);
    frame.supplies |= Need.Finish | Need.Field | Need.AnonymousName;
    frame.record = record;
    return frame;
  }

  get isFinal(): boolean {
    return (this.supplies & Need.Finish) !== 0;
  }

  /** A frame with one more variable, which `assign` gives its values. */
  binding(name: Name, position?: Position): Frame {
    const frame = this.derive();
    frame.supplies |= name.roles;
    frame.bindings = { name, position, value: undefined, outer: this.bindings };
    return frame;
  }

  /** As `binding`, for a `foreach`. What does not depend on the iterator is worked out once for all turns. */
  looping(iterator: Name, position: Position): Frame {
    const frame = this.binding(iterator, position);
    if ((this.needsOfValues() & iterator.roles) === 0) {
      frame.varying = iterator.roles;
      frame.invariant = this;
    }
    return frame;
  }

  assign(value: Term): void {
    this.bindings!.value = value;
    this.forget();
  }

  /** For the body of a binder, which has one variable or two. */
  hiding(variables: readonly VariableTerm[]): Frame {
    if (((variables[0].detail.roles | variables[variables.length - 1].detail.roles) & this.supplies) === 0) return this;
    const frame = this.derive();
    frame.outer = this;
    frame.hidden = variables;
    return frame;
  }

  hides(name: Name): boolean {
    for (let index = 0; index < this.hidden.length; index++) if (this.hidden[index].detail === name) return true;
    return false;
  }

  /** For the arguments of a class call: a name that finds nothing gets its last chance in the new record. */
  postponingLookUps(): Frame {
    if (!this.isFinal) return this;
    if (this.postponing === undefined) {
      this.postponing = this.derive();
      this.postponing.supplies &= ~Need.Finish;
      this.postponing.outer = this;
    }
    return this.postponing;
  }

  /** Drops what terms remember from this frame. */
  forget(): void {
    this.stamp = ++stampCount;
    this.postponing?.forget();
  }

  /** As `forget`, for the loops around it too. */
  forgetAll(): void {
    this.forget();
    if (this.invariant !== this) this.invariant.forgetAll();
  }

  /** A value may mention an outer iterator, which an inner one of the same name then replaces. */
  private needsOfValues(): number {
    let needs = 0;
    for (const arg of this.args) needs |= arg?.needs ?? 0;
    for (let binding = this.bindings; binding !== undefined; binding = binding.outer) needs |= binding.value!.needs;
    return needs;
  }

  private derive(): Frame {
    const frame = new Frame(this.world);
    frame.supplies = this.supplies;
    frame.template = this.template;
    frame.args = this.args;
    frame.bindings = this.bindings;
    frame.record = this.record;
    return frame;
  }
}
