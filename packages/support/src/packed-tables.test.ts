import fc from 'fast-check';
import { packColumn, PackedColumn, PackedRows, PackedStrings, packRows, packStrings } from './packed-tables';

const integer = fc.oneof(fc.integer({ min: -40, max: 40 }), fc.maxSafeInteger());
const check = (arbitrary, test) => fc.assert(fc.property(arbitrary, test), { seed: 1 });

it('reads back any rows, from text that needs no escape', () => {
  check(fc.array(fc.array(integer)), (rows) => {
    const text = packRows(rows);
    const table = new PackedRows(text);
    expect(text).not.toMatch(/[^ -~]|['\\]/);
    expect(Array.from({ length: table.count }, (_, index) => table.get(index))).toEqual(rows);
  });
});

it('reads back any column', () => {
  check(fc.array(fc.oneof(fc.constant(0), integer)), (values) => {
    const column = new PackedColumn(packColumn(values));
    expect(values.map((_, index) => column.get(index))).toEqual(values);
  });
});

it('finds any string by its index, and its first index by the string', () => {
  const string = fc.oneof(fc.constantFrom('', 'a', 'A', 'ab'), fc.string({ unit: 'binary' }));
  check(fc.tuple(fc.array(string), string), ([strings, other]) => {
    const table = new PackedStrings(packStrings(strings));
    expect([...table]).toEqual(strings);
    for (const wanted of [...strings, other]) expect(table.find(wanted) ?? -1).toBe(strings.indexOf(wanted));
  });
});

it('finds strings in any case', () => {
  expect(new PackedStrings(packStrings(['Vcc', 'exec', 'VCC', 'vcc_lo'])).findInAnyCase('vcc')).toEqual([0, 2]);
});
