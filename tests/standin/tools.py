"""The Context MCP tools, on the official server, with the ways in which `groq_query` may alter rows."""

import json

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from tests.standin import content
from tests.standin.groq import GroqError


def query_dataset(standin, query, perspective, *, anonymous=False, params=None):
    standin.before_query(query)
    hidden = standin.quirks.hide_documents or (anonymous and standin.quirks.private)
    documents = [
        each
        for each in ([] if hidden else standin.documents)
        if not (perspective == "published" and each["_id"].startswith("drafts."))
        and not (anonymous and "." in each["_id"])
    ]
    return standin.after_query(query, standin.groq.run(query, documents, params))


def mcp_server(standin, name):
    async def initial_context() -> str:
        schema = "# Schema\n\nTypes: surveyPaper, surveySite, vesReading.\n\n" if name != "knowledge" else ""
        return schema + (content.outline(standin.entries) if name != "data" else "")

    async def groq_query(query: str) -> str:
        try:
            result = query_dataset(standin, query, standin.quirks.perspective)
        except GroqError as error:
            raise ToolError(json.dumps({"error": "queryParseError", "message": str(error)})) from error
        return json.dumps(_cropped(standin.quirks, query, result))

    async def knowledge_base_read(knowledgeBase: str, paths: list[str]) -> str:
        found = [standin.entries[path] for path in paths if path in standin.entries]
        if knowledgeBase != content.KNOWLEDGE_BASE or not found:
            raise ToolError("No entries were found at those paths.")
        return "\n\n".join(found)

    tools = {
        "all": [groq_query, knowledge_base_read],
        "data": [groq_query],
        "knowledge": [knowledge_base_read],
    }
    server = MCPServer("stand-in", log_level=None)
    for tool in [initial_context, *tools[name]]:
        server.add_tool(tool, structured_output=False)
    return server


def _cropped(quirks, query, result):
    meta = {"executedQuery": query, "perspective": quirks.perspective, "resultCount": 1, "returnedCount": 1}
    if not isinstance(result, list):
        return {"meta": meta, "result": result}
    rows = result[: quirks.most_rows]
    meta |= {"resultCount": len(result if quirks.admit_cropping else rows), "returnedCount": len(rows)}
    for row in rows:
        layers = row.get("layers") if isinstance(row, dict) else None
        if isinstance(layers, list):
            row["layers"] = layers[: quirks.most_layers]
            if quirks.outline_layers:
                row["layers"] = [{"_key": layer.get("_key"), "_type": "layer"} for layer in layers]
            if row["layers"] != layers and quirks.admit_cropping:
                meta |= {"warnings": ["An array was cropped."], "hint": "Use array_field_reader."}
    return {"meta": meta, "result": rows}
