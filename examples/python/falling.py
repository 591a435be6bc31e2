"""Declares two shapes, runs a system over their batches, and rolls back. It needs libtenet-core.so where the loader
finds it, as with LD_LIBRARY_PATH=PREFIX/lib."""
import ctypes as c

from tenet import Game, check, core


class Height(c.Structure):
    _fields_ = [("metres", c.c_double), ("bounces", c.c_int32)]


class Speed(c.Structure):
    _fields_ = [("down", c.c_float)]


def fall(dt: float, heights: list[Height], speeds: list[Speed]) -> None:
    for height, speed in zip(heights, speeds):
        height.metres -= speed.down * dt
        if height.metres < 0:
            height.metres += 10
            height.bounces += 1


def play(game: Game, ticks: int) -> int:
    for _ in range(ticks):
        game.step()
    return int(core.tn_hash(game.runtime))


def main() -> None:
    game = Game(Height, Speed)
    game.add_system(fall, writes=[Height], reads=[Speed])
    game.start()
    drops = [game.spawn(Height(10), Speed(speed)) for speed in range(100)]
    print("fields:", ", ".join(f"{name} at {offset}" for name, offset in game.fields_of(drops[0])))

    def report(when: str) -> None:
        height = game.look(drops[13], Height)
        assert height
        print(f"{when}: {height.metres:.1f} m, bounces: {height.bounces}")

    snapshot = c.c_void_p()
    check(core.tn_take_snapshot(game.runtime, c.byref(snapshot)))
    first = play(game, 60)
    report("after a second")
    check(core.tn_restore(game.runtime, snapshot))
    report("rolled back")
    print("played again:", "the same hash" if play(game, 60) == first else "another hash")
    core.tn_snapshot_free(snapshot)
    game.close()


if __name__ == "__main__":
    main()
