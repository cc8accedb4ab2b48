"""Publishing the office's records to the firm's own Sanity dataset."""
