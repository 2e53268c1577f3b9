import fc from 'fast-check';
import { sortedStrings } from './print/string-order';
import { StringTable } from './string-table';

it('numbers, finds and sorts strings as a Map and a sort would', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\0', '\xff'), maxLength: 9 });
  const property = fc.property(fc.array(text, { maxLength: 4000, size: 'max' }), (texts) => {
    const table = new StringTable();
    const numbers = new Map([...new Set(texts)].map((each, index) => [each, index]));
    expect(texts.map((each) => table.intern(each))).toEqual(texts.map((each) => numbers.get(each)));
    expect(texts.map((each) => table.find(`${each}a`))).toEqual(texts.map((each) => numbers.get(`${each}a`) ?? -1));
    expect([...sortedStrings(table)]).toEqual([...numbers.keys()].sort().map((each) => numbers.get(each)));
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});
