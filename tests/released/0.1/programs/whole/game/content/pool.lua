return { scenes = { pool = { cork = { ["$being"] = "none", Position = { x = 1 } } } } }
