"""Reading from Sanity: Context MCP, the Context store and the Content Lake."""
