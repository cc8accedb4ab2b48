// Answers one GROQ query a line. `dataset` is sent only when it differs from the last one.
import { createInterface } from "node:readline";
import { evaluate, parse } from "groq-js";

let dataset = [];
for await (const line of createInterface({ input: process.stdin })) {
  const asked = JSON.parse(line);
  dataset = asked.dataset ?? dataset;
  let answer;
  try {
    const value = await evaluate(parse(asked.query), { dataset, params: asked.params });
    answer = { result: await value.get() };
  } catch (error) {
    answer = { error: error.message };
  }
  process.stdout.write(JSON.stringify(answer) + "\n");
}
