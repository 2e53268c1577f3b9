// Any TableGen will do: this has no target.
class Shape<list<int> sides> {
  list<int> Sides = sides;
  int Perimeter = !foldl(0, sides, sum, side, !add(sum, side));
}

foreach count = 3...5 in
  def Regular#count : Shape<!listsplat(10, count)>;
