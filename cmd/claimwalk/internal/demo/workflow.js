export const meta = {
  name: 'averaging',
  description: 'Does averaging its weights make a perceptron more accurate?',
}

const methods = ['plain', 'averaged']

await agent('Plan a comparison of a plain perceptron with one that averages its weights.', {
  name: 'plan', role: 'planner', kind: 'plan', output: 'plan.json',
  schema: { type: 'object', required: ['train', 'test', 'noise', 'seed'] },
})

await parallel(methods.map(method => () =>
  agent(`Train and test the ${method} perceptron as the plan says.`, {
    name: method, role: 'experimenter', kind: 'results', inputs: ['plan.json'], output: `${method}.json`,
    schema: { type: 'object', required: ['accuracy'] },
  })))

const draft = await agent('Write up the results, one sentence a line.', {
  name: 'draft', role: 'writer', kind: 'draft', inputs: methods.map(method => `${method}.json`), output: 'draft.md',
})

// Each sentence of the draft becomes a claim, bound to the values that it speaks of.
const accuracy = method => ({ file: `${method}.json`, pointer: '/accuracy' })
const bindings = [
  [/^The plain .* ([\d.]+)%/, { expr: 'v * 100', values: { v: accuracy('plain') } }],
  [/^The averaged .* ([\d.]+)%/, { expr: 'v * 100', values: { v: accuracy('averaged') } }],
  [/by ([\d.]+) points/, { expr: '(new - old) * 100', values: { new: accuracy('averaged'), old: accuracy('plain') } }],
]
const claims = []
for (const text of draft.split('\n').filter(line => /^\w/.test(line))) {
  const [pattern, binding] = bindings.find(([pattern]) => pattern.test(text)) ?? []
  claims.push(await claim({ text, in: 'draft.md', ...binding, stated: pattern?.exec(text)[1] }))
}
return claims
