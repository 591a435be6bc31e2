"""The binding of examples/python, on more than its game asks of it. Takes that folder."""
import ctypes as c
import importlib
import sys
import unittest
from typing import Any

sys.path.insert(0, sys.argv.pop())
tenet = importlib.import_module("tenet")


class Cell(c.Structure):
    _fields_ = [("x", c.c_int16), ("y", c.c_uint8)]


class Wide(c.Structure):
    _fields_ = [("seed", c.c_uint32), ("at", c.c_float * 3), ("grid", c.c_int8 * 2 * 2), ("name", c.c_char * 4),
                ("home", Cell), ("path", Cell * 2), ("friends", tenet.tn_entity * 2)]


class Binding(unittest.TestCase):
    def test_each_member_is_state(self) -> None:
        values: list[dict[str, Any]] = [{}, {"seed": 4000000000}, {"at": (0, 0, 1)}, {"grid": ((0, 0), (0, -1))},
                                        {"name": b"it"}, {"home": (-1, 0)}, {"path": ((0, 0), (0, 200))}]
        hashes = set()
        for value in values:
            game = tenet.Game(Wide)
            game.start()
            game.spawn(Wide(**value))
            hashes.add(tenet.core.tn_hash(game.runtime))
            game.close()
        self.assertEqual(len(hashes), len(values))

    def test_a_pointer_is_refused_by_name(self) -> None:
        with self.assertRaisesRegex(TypeError, "Held.meshes"):
            tenet.Game(type("Held", (c.Structure,), {"_fields_": [("meshes", c.c_void_p * 2)]}))

    def test_an_exit_fails_the_frame_and_is_raised_again(self) -> None:
        def leave(_dt: float, _cells: Any) -> None:
            sys.exit(3)

        game = tenet.Game(Cell)
        game.add_system(leave, [Cell], [])
        game.start()
        game.spawn(Cell())
        self.assertRaises(SystemExit, game.step)
        self.assertEqual(tenet.core.tn_single_step(game.runtime).status, tenet.UNCAUGHT_EXCEPTION)
        game.close()


unittest.main()
