// Checks a Studio schema with Sanity's own package, and prints its problems and each type's fields as JSON.
import { pathToFileURL } from "node:url";
import { Schema } from "@sanity/schema";
import { builtinTypes, groupProblems, validateSchema } from "@sanity/schema/_internal";

const { schemaTypes } = await import(pathToFileURL(process.argv[2]));
const parent = Schema.compile({ name: "studio", types: builtinTypes });
const problems = groupProblems(validateSchema(schemaTypes).getTypes()).flatMap((group) => group.problems);
const schema = problems.length ? null : Schema.compile({ name: "default", types: schemaTypes, parent });
const fieldsOf = (type) => Object.fromEntries(type.fields.map((field) => [field.name, field.type.jsonType]));
const types = schema && Object.fromEntries(schemaTypes.map(({ name }) => [name, fieldsOf(schema.get(name))]));
console.log(JSON.stringify({ problems, types }));
