"""All that knows a language's syntax or runtime. The rest of the engine sees only `interface`."""
