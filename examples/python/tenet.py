"""As much of a binding to Tenet's core as falling.py needs, in ctypes. docs/bindings.md says how to go on."""
import ctypes as c
from typing import Any, Callable, Iterator, TypeVar

S = TypeVar("S", bound=c.Structure)

COMPONENT, ITEM = 1, 5
NUMBER, INTEGER, FLAG, ENTITY, RECORD, PRECISE, UNSIGNED, CHARS, FIXED_ARRAY = 0, 1, 2, 7, 11, 14, 15, 16, 17
# By the letter that ctypes has for each simple type.
FIELD_TYPES = {"f": NUMBER, "d": PRECISE, "?": FLAG} | dict.fromkeys("bhilq", INTEGER) | dict.fromkeys("BHILQ", UNSIGNED)

# Members are only ever added at a descriptor's end, and zero is always sound. So this stands for all that we leave out.
REST = ("rest_", c.c_uint64 * 256)


class tn_entity(c.Structure):
    _fields_ = [("bits", c.c_uint64)]


class tn_shape(c.Structure):
    """A being and a field have the same layout."""

    _fields_ = [("id", c.c_uint32)]


class tn_field(c.Structure):
    _fields_ = [("name", c.c_char_p), ("type", c.c_int), ("offset", c.c_uint32), ("size", c.c_uint32),
                ("detail", c.c_char_p), ("item", c.c_void_p), ("rows", c.c_uint32), ("columns", c.c_uint32),
                ("words", c.c_void_p), ("is_not_state", c.c_bool)]


class tn_type(c.Structure):
    _fields_ = [("name", c.c_char_p), ("kind", c.c_int), ("size", c.c_uint32), ("alignment", c.c_uint32),
                ("fields", c.POINTER(tn_field)), REST]


Types = c.POINTER(tn_type) * 16
Run = c.CFUNCTYPE(None, c.c_void_p)


class tn_fit_desc(c.Structure):
    _fields_ = [("base", c.c_void_p), ("types", c.POINTER(c.POINTER(tn_type))), ("type_count", c.c_int), REST]


class tn_setup_desc(c.Structure):
    _fields_ = [("knowledge", c.c_void_p), REST]


class tn_system_desc(c.Structure):
    _fields_ = [("name", c.c_char_p), ("sentence", c.c_char_p), ("kind", c.c_int), ("world", c.c_char_p), ("run", Run),
                ("user", c.c_void_p), ("reads", Types), ("writes", Types), REST]


class tn_batch(c.Structure):
    _fields_ = [("count", c.c_int), ("dt", c.c_float), REST]


class tn_frame(c.Structure):
    _fields_ = [("status", c.c_int), ("ticks", c.c_int), ("fraction", c.c_float), ("dropped_seconds", c.c_double),
                ("dead_commands", c.c_int)]


class tn_shape_info(c.Structure):
    _fields_ = [("name", c.c_char_p), ("doc", c.c_char_p), ("kind", c.c_int), ("size", c.c_uint32),
                ("alignment", c.c_uint32), ("defaults", c.c_void_p), ("first_field", tn_shape),
                ("field_count", c.c_int), ("is_sparse", c.c_bool), ("is_watched", c.c_bool)]


class tn_field_info(c.Structure):
    _fields_ = [("name", c.c_char_p), ("doc", c.c_char_p), ("type", c.c_int), ("offset", c.c_uint32),
                ("size", c.c_uint32), ("capacity", c.c_uint32), ("word_count", c.c_int), ("item", tn_shape),
                ("record", tn_shape), ("role", tn_shape)]


core = c.CDLL("libtenet-core.so.0.2")  # the name holds the version whose layouts those are
ADDRESS, STATUS = c.c_void_p, c.c_int
PROTOTYPES: dict[str, list[Any]] = {  # the result, and then the parameters
    "tn_status_code": [c.c_char_p, STATUS],
    "tn_fit_knowledge": [ADDRESS, ADDRESS],
    "tn_knowledge_free": [None, ADDRESS],
    "tn_find_shape": [tn_shape, ADDRESS, c.c_char_p],
    "tn_describe_shape": [tn_shape_info, ADDRESS, tn_shape],
    "tn_describe_field": [tn_field_info, ADDRESS, tn_shape],
    "tn_components_of": [c.c_int, ADDRESS, tn_entity, ADDRESS, c.c_int],
    "tn_setup_new": [ADDRESS, ADDRESS],
    "tn_add_system": [STATUS, ADDRESS, ADDRESS],
    "tn_runtime_new": [ADDRESS, ADDRESS],
    "tn_runtime_free": [None, ADDRESS],
    "tn_single_step": [tn_frame, ADDRESS],
    "tn_writer": [ADDRESS, ADDRESS, c.c_char_p],
    "tn_spawn": [tn_entity, ADDRESS, tn_shape],
    "tn_grant_by_shape": [STATUS, ADDRESS, tn_entity, tn_shape, ADDRESS],
    "tn_look_by_shape": [ADDRESS, ADDRESS, tn_entity, tn_shape],
    "tn_next": [c.c_bool, ADDRESS, ADDRESS],
    "tn_read_by_shape": [ADDRESS, ADDRESS, tn_shape],
    "tn_write_by_shape": [ADDRESS, ADDRESS, tn_shape],
    "tn_fail_step": [STATUS, ADDRESS, STATUS, c.c_char_p],
    "tn_hash": [c.c_uint64, ADDRESS],
    "tn_take_snapshot": [STATUS, ADDRESS, ADDRESS],
    "tn_restore": [STATUS, ADDRESS, ADDRESS],
    "tn_snapshot_free": [None, ADDRESS],
}
for function_name, (result, *parameters) in PROTOTYPES.items():
    getattr(core, function_name).restype = result
    getattr(core, function_name).argtypes = parameters

UNCAUGHT_EXCEPTION = next(status for status in range(1000) if core.tn_status_code(status) == b"uncaught-exception")


def check(status: int) -> None:
    """The library has already said why, on standard error."""
    if status:
        raise RuntimeError(core.tn_status_code(status).decode())


def describe_member(name: str, kind: Any, offset: int, place: str) -> tn_field:
    """`place` names the member in an error."""
    field = tn_field(name.encode(), 0, offset, c.sizeof(kind))
    if kind is tn_entity:
        field.type = ENTITY
    elif issubclass(kind, c.Structure):
        field.type, field.item = RECORD, c.cast(describe(kind, ITEM), ADDRESS)
    elif issubclass(kind, c.Array) and getattr(kind, "_type_") is c.c_char:
        field.type = CHARS
    elif issubclass(kind, c.Array):
        element = getattr(kind, "_type_")
        item = (describe(element, ITEM) if issubclass(element, c.Structure) and element is not tn_entity
                else make_type("", ITEM, element, [describe_member("", element, 0, place)]))
        field.type, field.item = FIXED_ARRAY, c.cast(item, ADDRESS)
    elif getattr(kind, "_type_", None) in FIELD_TYPES:
        field.type = FIELD_TYPES[kind._type_]
    else:
        raise TypeError(f"{place} has the type {kind.__name__}, which cannot be saved or hashed")
    return field


def make_type(name: str, kind: int, layout: Any, fields: list[tn_field]) -> Any:
    ended = (tn_field * (len(fields) + 1))(*fields)
    return c.pointer(tn_type(name.encode(), kind, c.sizeof(layout), c.alignment(layout), ended))


def describe(struct: type[c.Structure], kind: int = COMPONENT) -> Any:
    """A pointer to the tn_type of a shape that is laid out as this struct is."""
    fields = []
    for name, member, *bits in struct._fields_:
        place = f"{struct.__name__}.{name}"
        if bits:
            raise TypeError(f"{place} is a bit field, which cannot be described")
        fields.append(describe_member(name, member, getattr(struct, name).offset, place))
    return make_type(struct.__name__, kind, struct, fields)


class Game:
    """Add systems, then start it, and close it at the end."""

    def __init__(self, *structs: type[c.Structure]) -> None:
        types = (c.POINTER(tn_type) * len(structs))(*map(describe, structs))
        self.knowledge = core.tn_fit_knowledge(c.byref(tn_fit_desc(None, types, len(structs))))
        if not self.knowledge:
            raise RuntimeError("those structs were refused")
        self.shapes = {struct: core.tn_find_shape(self.knowledge, struct.__name__.encode()) for struct in structs}
        self.setup = core.tn_setup_new(c.byref(tn_setup_desc(self.knowledge)))
        self.callbacks: list[Any] = []  # C holds these, and Python would not know
        self.leaving: BaseException | None = None

    def add_system(self, visit: Callable[..., None], writes: list[Any], reads: list[Any]) -> None:
        """`visit` is called for each batch, with its dt and an array for each of `writes` and then `reads`."""
        columns = [(core.tn_write_by_shape, struct) for struct in writes]
        columns += [(core.tn_read_by_shape, struct) for struct in reads]

        def run(step: int) -> None:
            batch = tn_batch()
            try:
                while core.tn_next(step, c.byref(batch)):
                    starts = [(struct, get(c.byref(batch), self.shapes[struct])) for get, struct in columns]
                    visit(batch.dt, *((struct * batch.count).from_address(start) for struct, start in starts))
            except BaseException as error:  # ctypes would drop whatever got past
                if not isinstance(error, Exception):
                    self.leaving = error
                core.tn_fail_step(step, UNCAUGHT_EXCEPTION, f"{visit.__name__} raised {error!r}".encode())

        self.callbacks.append(Run(run))
        desc = tn_system_desc(name=visit.__name__.encode(), run=self.callbacks[-1], reads=Types(*map(describe, reads)),
                              writes=Types(*map(describe, writes)))
        check(core.tn_add_system(self.setup, c.byref(desc)))

    def start(self) -> None:
        self.runtime = core.tn_runtime_new(self.setup)
        if not self.runtime:
            raise RuntimeError("the set-up was refused")
        self.world = core.tn_writer(self.runtime, None)

    def step(self) -> None:
        """One tick. A system's sys.exit, or a Ctrl-C in one, is raised here, once the tick has ended."""
        status = core.tn_single_step(self.runtime).status
        leaving, self.leaving = self.leaving, None
        if leaving:
            raise leaving
        check(status)

    def close(self) -> None:
        core.tn_runtime_free(self.runtime)
        core.tn_knowledge_free(self.knowledge)

    def spawn(self, *values: c.Structure) -> tn_entity:
        entity: tn_entity = core.tn_spawn(self.world, tn_shape())
        for value in values:
            check(core.tn_grant_by_shape(self.world, entity, self.shapes[type(value)], c.byref(value)))
        return entity

    def look(self, entity: tn_entity, struct: type[S]) -> S | None:
        """A copy, since the component may move at the next tick."""
        address = core.tn_look_by_shape(self.world, entity, self.shapes[struct])
        return struct.from_buffer_copy(c.string_at(address, c.sizeof(struct))) if address else None

    def fields_of(self, entity: tn_entity) -> Iterator[tuple[str, int]]:
        """Each field's name and offset, by reflection."""
        shapes = (tn_shape * core.tn_components_of(self.world, entity, None, 0))()
        core.tn_components_of(self.world, entity, shapes, len(shapes))
        for shape in (core.tn_describe_shape(self.knowledge, shape) for shape in shapes):
            for index in range(shape.field_count):
                field = core.tn_describe_field(self.knowledge, tn_shape(shape.first_field.id + index))
                yield f"{shape.name.decode()}.{field.name.decode()}", field.offset
