events: {Tremor: {depth: integer}}
