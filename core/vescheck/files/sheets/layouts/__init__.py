"""Tables that do not have one row for each reading or layer, rearranged into tables that do."""
