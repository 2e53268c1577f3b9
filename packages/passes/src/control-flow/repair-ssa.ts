import type { Block } from '../dataflow/block';
import { type Node, NodeFlag } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { Layout } from './layout';

/**
 * Restores SSA form after `funnel`. The new paths that pass a definition by are taken by no lane that reaches its uses,
 * so on those the value is `undef`. Then drops the phis that choose nothing.
 */
export function repairSsa(layout: Layout): void {
  const repair = new Repair(layout);
  for (const block of layout.graph.blocks) repair.visit(block);
  repair.completePhis();
  simplifyPhis(layout);
}

class Repair {
  private readonly carriers = new Map<Node, Map<Block, Node>>();
  private readonly incomplete: { phi: Node; value: Node }[] = [];

  constructor(private readonly layout: Layout) {}

  visit(block: Block): void {
    const { predecessors } = block;
    for (const { inputs } of block.phis)
      for (let at = 0; at < inputs.length; at++) inputs[at] = this.valueIn(predecessors[at], inputs[at]);
    for (const { inputs } of block.nodes)
      for (let at = 0; at < inputs.length; at++)
        if (inputs[at].block !== block) inputs[at] = this.valueIn(block, inputs[at]);
    block.conditions = block.conditions.map((condition) => condition && this.valueIn(block, condition));
  }

  completePhis(): void {
    for (const { phi, value } of this.incomplete) {
      phi.inputs = phi.block!.predecessors.map((predecessor) => this.valueIn(predecessor, value));
    }
  }

  private valueIn(user: Block, value: Node): Node {
    const { layout } = this;
    const home = value.block;
    if (home === undefined || home === user || layout.dominates(home, user)) return value;
    if (user.index < home.index) return layout.graph.undef(value.width);
    // The paths through the definition and past it meet at the first dominator that comes after it.
    const { parent } = layout.dominators;
    let index = user.index;
    while (parent[index] > home.index) index = parent[index];
    const meeting = layout.graph.blocks[index];
    const isHeader = layout.loopOf[index]?.header === meeting;
    return isHeader || meeting.predecessors.length === 1
      ? layout.graph.undef(value.width)
      : this.carrier(meeting, value);
  }

  private carrier(block: Block, value: Node): Node {
    const known = this.carriers.get(value) ?? new Map<Block, Node>();
    this.carriers.set(value, known);
    let phi = known.get(block);
    if (phi === undefined) {
      phi = this.layout.graph.append(block, Op.phi, value.width, []);
      phi.flags = NodeFlag.Carrier;
      known.set(block, phi);
      this.incomplete.push({ phi, value });
    }
    return phi;
  }
}

/** Replaces each phi whose inputs, `undef` and itself aside, are one value that is available there. */
export function simplifyPhis(layout: Layout): void {
  let rounds = 0;
  for (let changed = true; changed; rounds++) {
    changed = false;
    for (const block of layout.graph.blocks) {
      for (const phi of block.phis) {
        if (phi.replacement !== undefined) continue;
        phi.replacement = soleValue(layout, phi);
        changed ||= phi.replacement !== undefined;
      }
    }
  }
  if (rounds > 1) layout.graph.applyReplacements();
}

function soleValue(layout: Layout, phi: Node): Node | undefined {
  let sole: Node | undefined;
  let hasUndef = false;
  for (const written of phi.inputs) {
    const input = written.current;
    hasUndef ||= input.op === Op.undef;
    if (input === phi || input === sole || input.op === Op.undef) continue;
    if (sole !== undefined) return undefined;
    sole = input;
  }
  if (sole === undefined) return layout.graph.undef(phi.width);
  if (phi.has(NodeFlag.Variable) && sole.isDivergent && hasUndef) return undefined;
  const isAvailable =
    sole.block === undefined || (sole.block !== phi.block && layout.dominates(sole.block, phi.block!));
  return isAvailable ? sole : undefined;
}
