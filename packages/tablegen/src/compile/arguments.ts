import { didYouMean } from '@wavesmith/support';
import { castTo } from '../evaluation/casts';
import { filledArray } from '../model/conversions';
import type { Name } from '../model/names';
import type { Parameter, Template } from '../model/templates';
import { isString, type Term, UNSET } from '../model/terms';
import { describe } from '../print/terms';
import { Problem, raise } from '../problem';
import type { Expression, Reference } from '../syntax/tree';
import { compileExpression } from './expressions';
import type { Scope } from './scope';

/** As written: the positional ones, then those of the `named` parameters. */
export interface Arguments {
  readonly values: readonly Term[];
  readonly named: readonly Name[];
}

const NONE_NAMED: readonly Name[] = [];

/** A multiclass passes arguments to its parents uncast, as in llvm-tblgen. It shows, since `C<1>` differs for a bit and an int. */
export function compileArguments(node: Reference, template: Template, scope: Scope, casts = true): Arguments {
  scope.world.observer?.argumentsGiven?.(node, template);
  const { args, start } = node;
  const { parameters } = template;
  const values = filledArray(args.length);
  let named = NONE_NAMED;
  for (let index = 0; index < args.length; index++) {
    const { name, value } = args[index];
    if (index === parameters.length) {
      raise(`too many template arguments: '${template.name}' takes ${parameters.length}`, (name ?? value).start);
    }
    if (name === undefined && named.length > 0) raise('a positional argument cannot follow a named one', value.start);
    const { variable } = name === undefined ? parameters[index] : findParameter(name, template, scope);
    const term = compileExpression(value, scope, variable.type);
    if (name !== undefined) {
      if (term === UNSET) raise("a named argument cannot be '?'", value.start);
      if (isGiven(variable.detail, index, named))
        raise(`template argument '${variable.detail.text}' is given twice`, start);
      named = [...named, variable.detail];
    }
    values[index] =
      (casts ? castTo(term, variable.type) : term) ??
      raise(
        `template argument '${variable.detail.text}' has type '${variable.type.name}' and cannot take ${describe(term)}`,
        value.start,
      );
  }
  for (let index = args.length - named.length; index < parameters.length; index++) {
    const { isRequired, variable, position } = parameters[index];
    if (isRequired && !named.includes(variable.detail)) {
      throw new Problem(`template argument '${variable.detail.text}' needs a value`, start).note(
        'it is declared here',
        position,
      );
    }
  }
  return { values, named };
}

function isGiven(parameter: Name, argumentCount: number, named: readonly Name[]): boolean {
  return parameter.index <= argumentCount - named.length || named.includes(parameter);
}

function findParameter(syntax: Expression, { name: owner, parameters }: Template, scope: Scope): Parameter {
  const computed = syntax.kind === 'identifier' ? undefined : compileExpression(syntax, scope, undefined);
  const text =
    syntax.kind === 'identifier'
      ? syntax.text
      : isString(computed!)
        ? computed.value
        : raise("expected a template argument's name before '='", syntax.start);
  return (
    parameters.find(({ name }) => name.text === text) ??
    raise(
      `'${owner}' has no template argument '${text}'${didYouMean(
        text,
        parameters.map(({ name }) => name.text),
      )}`,
      syntax.start,
    )
  );
}
