// Processors, their features, and conditions on those.

// `def FeatureFoo` becomes `Feature.Foo`.
class SubtargetFeature<string name, string description, list<SubtargetFeature> implies = []> {
  // As -mattr spells it.
  string Name = name;
  string Desc = description;
  // Turning this feature on turns these on.
  list<SubtargetFeature> Implies = implies;
}

def all_of;
def any_of;
def not;

// `all_of`, `any_of` and `not`, nested freely, over features and predicates.
class FeatureCondition<dag condition> {
  dag Condition = condition;
}

// A named condition, which is a member of the generated `Predicate`.
class Predicate<dag condition, string description = ""> : FeatureCondition<condition> {
  // Completes "the instruction needs …".
  string Desc = description;
}

class Requires<list<Predicate> predicates> {
  list<Predicate> Predicates = predicates;
}

// The bit, int and string fields that a subclass adds appear in the generated `processors` too.
class Processor<string name, list<SubtargetFeature> features, list<string> aliases = []> {
  // As -mcpu spells it.
  string Name = name;
  list<string> Aliases = aliases;
  list<SubtargetFeature> Features = features;
}
