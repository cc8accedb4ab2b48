// The document types that VES Check reads and publishes, for Sanity Studio 5.1 or later.
// In sanity.config: import { schemaTypes } from "./vescheck-schema.mjs", and give `schema: { types: schemaTypes }`.
// Then run `sanity schema deploy` and `sanity deploy`; Context needs both.

const field = (type) => (name, title, description) => ({ name, title, type, description });
const [string, text, number, date, geopoint] = ["string", "text", "number", "date", "geopoint"].map(field);
const oneOf = (name, title, list, description) => ({ ...string(name, title, description), options: { list } });
const link = (name, title, type) => ({ name, title, type: "reference", to: [{ type }], weak: true });

const site = link("site", "Site", "surveySite");
const paper = link("paper", "Source", "surveyPaper");
const reading = link("reading", "Station", "vesReading");
const location = geopoint("location", "Position", "WGS 84.");
const sourceLocation = string("sourceLocation", "Printed in", "The table or passage of the source.");

const document = (name, title, description, fields) => ({
  name,
  title,
  description,
  type: "document",
  // What VES Check published is changed in VES Check. An edit here would show there as a conflict.
  readOnly: ({ document }) => Boolean(document?.vescheckRecords),
  fields: [
    ...fields,
    { name: "removed", title: "Removed", type: "boolean", description: "It was removed in VES Check. Ignore it." },
    { ...string("vescheckSubject", "VES Check id"), hidden: true },
    { ...text("vescheckRecords", "VES Check records", "For VES Check alone."), hidden: true },
    { ...string("vescheckFingerprint", "VES Check fingerprint"), hidden: true },
  ],
});

export const schemaTypes = [
  document("surveyPaper", "Source", "A published paper, or a survey of the firm's own.", [
    string("title", "Title"),
    { name: "authors", title: "Authors", type: "array", of: [{ type: "string" }] },
    number("year", "Year"),
    string("journal", "Journal"),
    string("doi", "DOI"),
    text("citation", "Citation"),
    string("license", "Licence"),
    oneOf("evidence", "Whose evidence", ["published", "in-house"], "In-house work has had no outside review."),
    text("sourceNotes", "Notes"),
  ]),
  document("surveySite", "Site", "A town or district where soundings were made.", [
    string("name", "Name"),
    string("state", "State"),
    string("lga", "Local government area"),
    string("setting", "Geological setting"),
    location,
    paper,
    text("sourceNotes", "Notes"),
  ]),
  document("vesReading", "Station", "The layers interpreted from one vertical electrical sounding.", [
    string("station", "Station"),
    site,
    paper,
    location,
    {
      name: "layers",
      title: "Layers",
      description: "From the top down. The last has no thickness.",
      type: "array",
      of: [
        {
          name: "layer",
          title: "Layer",
          type: "object",
          fields: [
            number("layerIndex", "Layer", "1 is at the surface."),
            number("resistivityOhmM", "Resistivity (Ω·m)"),
            number("thicknessM", "Thickness (m)"),
            number("cumulativeDepthM", "Depth to base (m)"),
          ],
        },
      ],
    },
    number("rmsPercent", "RMS misfit (%)"),
    string("curveTypePublished", "Curve type", "As the source labels it."),
    number("reportedAquiferResistivityOhmM", "Aquifer resistivity (Ω·m)", "A decision may supersede it."),
    number("reportedAquiferThicknessM", "Aquifer thickness (m)"),
    number("reportedAquiferDepthM", "Depth to the aquifer's base (m)"),
    string("aquiferLithology", "Aquifer lithology"),
    sourceLocation,
    text("transcriptionNote", "Note"),
    text("sourceNotes", "Notes"),
  ]),
  document("vesRange", "Range", "A survey that is known only by its lowest and highest aquifer resistivity.", [
    string("title", "Title"),
    site,
    paper,
    number("lowestResistivityOhmM", "Lowest resistivity (Ω·m)"),
    number("highestResistivityOhmM", "Highest resistivity (Ω·m)"),
    number("soundings", "Soundings"),
    sourceLocation,
    text("note", "Note"),
  ]),
  document("vesDecision", "Decision", "The value that holds for one figure, unless a note withdraws it.", [
    string("title", "Title"),
    reading,
    oneOf("kind", "Kind", ["decision", "erratum"]),
    string("fact", "Figure"),
    string("value", "Value that holds"),
    string("decidedBy", "Decided by"),
    date("decidedOn", "Date"),
    text("reason", "Reason"),
  ]),
  document("vesBorehole", "Borehole", "What drilling found.", [
    string("name", "Name"),
    site,
    reading,
    location,
    oneOf("outcome", "Outcome", ["productive", "dry"]),
    date("drilledOn", "Drilled on"),
    number("depthM", "Drilled depth (m)"),
    number("yieldLPerS", "Yield (L/s)"),
    number("staticLevelM", "Static level (m)"),
    string("waterStrikes", "Water strikes"),
    text("log", "Log"),
    number("conductivityUsPerCm", "Conductivity (µS/cm)"),
    oneOf("water", "Its water", ["passed", "saline", "contaminated"]),
    text("waterTest", "Water test"),
  ]),
  document("vesNote", "Note", "A mark of bad ground, a doubt, a merge or a withdrawal.", [
    string("title", "Title"),
    reading,
    string("kind", "Kind"),
    text("note", "Note"),
  ]),
];
