
---@param entity tenet.Entity
---@param name string? one of its Sprite's animations; nil plays none
function set_animation(entity, name) end

---Shows the line with that tag in the speaker's Dialogue.
---@param speaker tenet.Entity
---@param tag string
function say(speaker, tag) end

---@param being tenet.Being
function play_sound(being) end

---@param being tenet.Being?
function play_music(being) end

---The entities of that concept within range, nearest first.
---@param x number
---@param y number
---@param range number
---@param concept? tenet.Concept
---@return tenet.Entity[]
function within(x, y, range, concept) end

---Whether no wall stands between them.
---@param one tenet.Entity|{x: number, y: number}
---@param other tenet.Entity|{x: number, y: number}
---@return boolean
function sees(one, other) end

---A way around the walls, or nil when there is none.
---@param from tenet.Entity|{x: number, y: number}
---@param to tenet.Entity|{x: number, y: number}
---@return {x: number, y: number}[]?
function path(from, to) end

---The tile's id, or 0 for none. Columns and rows count from 0.
---@param layer string
---@param column integer
---@param row integer
---@return integer
function tile_at(layer, column, row) end

---@param layer string
---@param column integer
---@param row integer
---@param id integer 0 for none
function set_tile(layer, column, row, id) end

---The tile's class, or nil when it has none.
---@param layer string
---@param column integer
---@param row integer
---@return string?
---@overload fun(id: integer): string?
function tile_class(layer, column, row) end

---A new table of the custom properties that something has on this scene's Tiled map. With no arguments, the map's own.
---@param kind? "map"|"layer"|"tileset"|"tile"|"object"
---@param which? any A name, a tile's id, or an object's entity
---@return table<string, any>
function map_properties(kind, which) end

---Adds an empty tile layer to this scene, with cell (0, 0) at the origin.
---@param name string
---@param columns integer
---@param rows integer
---@param cell_width number
---@param cell_height number
---@param options? {solid?: boolean, above?: boolean}
function blank_layer(name, columns, rows, cell_width, cell_height, options) end
