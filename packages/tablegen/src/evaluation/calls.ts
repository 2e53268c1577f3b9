// `Class<…>` as a value. It makes one anonymous record for each distinct list of arguments, as soon as they are known.
import { LIMITS } from '../limits';
import type { DefTerm } from '../model/def';
import type { Template } from '../model/templates';
import { type CallSite, type CallTerm, Kind, makeCall, makeString, Need, type Term } from '../model/terms';
import type { Name } from '../model/names';
import { Problem, raise } from '../problem';
import { runChecks } from './checks';
import { Frame } from './frame';
import { evaluateRecord, inherit } from './records';
import type { World } from './world';

export function callClass(site: CallSite, args: readonly Term[], frame: Frame): Term {
  const { world } = frame;
  const identity = world.identities.ofCall(site, args);
  while (world.calls.length <= identity) world.calls.push(undefined);
  const known = world.calls[identity];
  if (known !== undefined) return known.kind === Kind.Call && frame.isFinal ? checkNotCircular(known) : known;

  // While its record is being made, a call stands for itself. A recursion may reach it in a branch that is then dropped.
  const isReady = !args.some(hasVariable);
  const call = makeCall(site, args, isReady ? Need.Finish : 0);
  world.calls[identity] = call;
  if (!isReady) return call;
  return (world.calls[identity] = instantiate(call, world));
}

function hasVariable({ needs }: Term): boolean {
  return (needs & Need.AnyVariable) !== 0;
}

function checkNotCircular(call: CallTerm): CallTerm {
  if (hasVariable(call)) return call;
  return raise(`this call of '${call.detail.target.name}' needs its own result`, call.detail.position);
}

/** The array that a frame takes: each argument at its parameter's place, and defaults in the other places. */
export function placeArguments(
  template: Template,
  args: readonly Term[],
  named: readonly Name[],
): (Term | undefined)[] {
  const placed = template.defaults.slice();
  const positionalCount = args.length - named.length;
  for (let index = 0; index < positionalCount; index++) placed[index + 1] = args[index];
  for (let index = 0; index < named.length; index++) placed[named[index].index] = args[positionalCount + index];
  return placed;
}

function instantiate({ detail: { target, position, named }, elements }: CallTerm, world: World): DefTerm {
  if (world.callDepth === LIMITS.callDepth) {
    throw new Problem(
      `the recursion of '${target.name}' does not end: the limit is ${LIMITS.callDepth} nested class calls`,
      position,
    ).note("a recursion stops only on a test of template arguments in '!if', not of fields or in '!cond'", undefined);
  }
  world.callDepth++;
  const record = world.newRecord(makeString(world.newAnonymousName()), position, true);
  inherit(record, target, position, Frame.forArguments(world, target, placeArguments(target, elements, named)));
  evaluateRecord(record, Frame.forFinish(world, record));
  const index = world.addDef(record);
  if (index < 0) raise(`the name '${record.text}' is taken by a def`, position);
  runChecks(record, world);
  world.callDepth--;
  return world.defs.at(index);
}
