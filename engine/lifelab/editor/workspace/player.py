"""Time: playing at a speed, and jumping to a generation."""

from functools import lru_cache
from typing import NamedTuple

from lifelab.editor.scheduler import SLICE, Scheduler, Steps
from lifelab.editor.signals import Signal
from lifelab.editor.workspace.simulation import Simulation
from lifelab.rule import Transition

FRAME_RATE = 60
# Generations a second. From 60 up, each frame takes a step that is a power of two.
SPEEDS = (1, 2, 4, 8, 15, 30, *(FRAME_RATE << k for k in (*range(8), *range(8, 26, 2))))

_CALM_FRAME_RATE = 4  # two flashes a second
_LONGEST_FRAME = 0.1  # seconds: a tab that was hidden does not catch up


class Pace(NamedTuple):
    """Steps a second, and generations a step: LifeViewer's GPS and STEP."""

    rate: int
    step: int = 1

    @staticmethod
    def of(rate: int | None, step: int | None = None) -> "Pace":
        """The nearest that can be played. A rate past the screen's makes longer steps."""
        rate = rate or FRAME_RATE
        step = (step or 1) * max(1, rate // FRAME_RATE)
        return Pace(min(rate, FRAME_RATE), min(step, SPEEDS[-1] // FRAME_RATE))


FIRST_PACE = Pace(30)


class Player:
    """Advances the simulation: a step in each frame in play, and a slice at a time in a jump."""

    def __init__(self, simulation: Simulation, scheduler: Scheduler) -> None:
        self._simulation, self._scheduler, self._clock = simulation, scheduler, scheduler.clock
        self.playing = False
        self.pace = FIRST_PACE
        self._own_pace: Pace | None = None  # the user's, while a pattern has its own
        # Generations at which play pauses, and at which it goes back to the start of the run.
        self.stop_at: int | None = None
        self.loop_at: int | None = None
        self.stopped = Signal[int]()
        self.reduced_motion = False
        self._jump = (0, 0)  # from and to
        self.began = 0.0  # when the last jump did
        self.disturbed = False  # whether the user has done anything since
        self._plays_on = False  # at the end of the jump
        self._last_frame = 0.0
        self._steps_due = 0.0
        self._owed = 0  # generations of the last step that did not fit in its frame

    @property
    def step(self) -> int:
        """The generations between one picture and the next."""
        return self.pace.step

    @property
    def speed(self) -> int:
        """The index of the nearest of SPEEDS."""
        speed = self.pace.rate * self.pace.step
        return min(range(len(SPEEDS)), key=lambda at: max(SPEEDS[at] / speed, speed / SPEEDS[at]))

    @property
    def jumping(self) -> bool:
        return "jump" in self._scheduler

    @property
    def is_running(self) -> bool:
        return self.playing or self.jumping

    @property
    def target(self) -> int:
        """The generation on screen or, during a jump, the one that will be."""
        return self._jump[1] if self.jumping else self._simulation.generation

    @property
    def progress(self) -> float:
        first, last = self._jump
        return (self._simulation.generation - first) / (last - first) if self.jumping else 0

    def play(self) -> None:
        """Play from the target: in a jump, once that is reached."""
        self._plays_on = self.jumping
        self.playing = not self.jumping
        self._last_frame, self._steps_due, self._owed = self._clock(), 1, 0

    def stop(self) -> None:
        self.playing = False
        self.cancel_jump()

    def cancel_jump(self) -> None:
        self._plays_on = False
        self._scheduler.cancel("jump")

    def set_speed(self, speed: int) -> None:
        self.pace, self._owed = Pace.of(SPEEDS[min(max(speed, 0), len(SPEEDS) - 1)]), 0

    def override_pace(self, pace: Pace) -> None:
        """Play at a pattern's own pace, until `restore_pace`."""
        self._own_pace, self.pace, self._owed = self._own_pace or self.pace, pace, 0

    def restore_pace(self) -> None:
        self.pace, self._own_pace = self._own_pace or self.pace, None

    def jump(self, generation: int) -> None:
        """Run forward to a generation: at once if one slice is enough, and otherwise as a task."""
        self.stop()
        self.disturbed = False
        self._jump, self.began = (self._simulation.generation, generation), self._clock()
        if not self._approach(generation):
            self._scheduler.start("jump", self._keep_approaching(generation))

    def frame(self) -> None:
        """Run for as many generations as are due in this animation frame."""
        now = self._clock()
        elapsed, self._last_frame = min(now - self._last_frame, _LONGEST_FRAME), now
        rate = min(self.pace.rate, _CALM_FRAME_RATE if self._must_calm() else FRAME_RATE)
        self._steps_due += elapsed * rate
        # A frame that comes a little early still counts, or 60 steps a second would stutter.
        if self._steps_due > 0.6 and not self._owed:
            self._steps_due = min(self._steps_due - 1, 0.3)
            self._owed = self.step
        if self._owed:
            self._take_step()

    def _take_step(self) -> None:
        """No step passes over the generation at which to stop or to loop."""
        simulation = self._simulation
        self._loop()
        ends = (end - simulation.generation for end in (self.stop_at, self.loop_at) if end)
        self._owed = min([self._owed, *(distance for distance in ends if distance > 0)])
        self.playing = False  # and it stays so if the pattern outgrows the memory
        advanced = simulation.advance(self._owed, SLICE)
        self._owed -= advanced
        if advanced and simulation.generation == self.stop_at:
            self.stopped.emit(simulation.generation)
        else:
            self._loop()
            self.playing = True

    def _loop(self) -> None:
        """It goes back no further than the last edit, which would otherwise be lost."""
        run = self._simulation.run
        if self.loop_at and run.generation < self.loop_at <= self._simulation.generation:
            self._simulation.rewind(run, run.generation)

    def _must_calm(self) -> bool:
        """Whether to slow a rule in which empty space comes alive, and need not stay so."""
        rule = self._simulation.universe.rule
        return self.reduced_motion and _flashes(rule.transition)

    def _approach(self, generation: int) -> bool:
        # Left alone, a jump has no frames to leave time for.
        seconds = SLICE if self.disturbed else 2 * SLICE
        if remaining := generation - self._simulation.generation:
            remaining -= self._simulation.advance(remaining, seconds)
        return not remaining

    def _keep_approaching(self, generation: int) -> Steps:
        while not self._approach(generation):
            yield None
        self.playing = self._plays_on
        return None


@lru_cache(maxsize=1)
def _flashes(transition: Transition) -> bool:
    """Whether a grid that starts empty, and so is all of one state, changes twice running."""
    if not transition.fills_space:
        return False
    count = len(transition.neighbours)
    first = transition.next_state(0, bytes(count))
    return transition.next_state(first, bytes([first]) * count) != first
