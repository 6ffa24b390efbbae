/**
 * Keeps the last result for each key, and gives it again for as long as the inputs are the same, one by one. The inputs
 * must name all that `compute` reads.
 */
export function reuser<Value>(): (key: object, inputs: readonly unknown[], compute: () => Value) => Value {
  const kept = new WeakMap<object, { readonly inputs: readonly unknown[]; readonly value: Value }>();
  return (key, inputs, compute) => {
    const last = kept.get(key);
    const isSame = last?.inputs.length === inputs.length && last.inputs.every((one, index) => one === inputs[index]);
    if (last && isSame) return last.value;
    const value = compute();
    kept.set(key, { inputs, value });
    return value;
  };
}
