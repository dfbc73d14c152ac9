"""When the plane moves between HashLife and tiles, by the seconds that a generation takes on each.

The two cannot be tried alike. Tiles show their rate within a few generations, so a *probe* runs a
copy of the cells on them, and HashLife's work is left as it is. HashLife starts slowly and may then
speed up without limit, so a *trial* moves the cells there for a while, twice as long as the last.

Either is paid for out of a share of the time that the run has taken or, in a long jump, is likely
to take. A *stint* is the time between two moves.
"""

import math

_SHARE = 1 / 8  # at most: probes and trials soon become rare
_DYING_SHARE = 1 / 64  # in a soup that is dying down, where a trial runs into overtime and fails
_TRIAL_MOVES = 4  # a trial lasts at least as long as this many moves
_OVERTIME = 3  # times its length, for as long as HashLife is speeding up
_CLEARLY = 1.25  # times quicker
_DYING_DOWN = 0.98  # of the population at the last choice
_LONGEST_PATIENCE = 5.0  # seconds, as are the next two
_SHORTEST_WINDOW, _LONGEST_WINDOW = 0.002, 1.0


class Chooser:
    """The measurements of one run. A rate is in seconds a generation, and a cost in seconds."""

    def __init__(self) -> None:
        self._run_seconds = self._switch_seconds = self._trial_seconds = 0.0
        self._probed_at = 0.0  # in seconds of the run
        self._tile_rate = math.inf  # when it was last measured
        self.start_stint()

    def start_stint(self) -> None:
        self._rate = self._mean = self._population = math.inf
        self._is_speeding_up = True
        self._stint_seconds = self._chosen_at = self._window_seconds = 0.0
        self._window_generations = self._last_generations = 0

    def record(self, seconds: float, generations: int) -> bool:
        """Note some work, and say if it is time to choose: at a new rate, or in a long step."""
        self._run_seconds += seconds
        self._stint_seconds += seconds
        self._window_seconds += seconds
        self._window_generations += generations
        window = min(max(self._stint_seconds / 4, _SHORTEST_WINDOW), _LONGEST_WINDOW)
        if generations and self._window_seconds >= window:
            mean, before = self._window_seconds / _bounded(self._window_generations), self._mean
            self._mean, self._is_speeding_up = mean, mean * _CLEARLY < before
            # A growing pattern is slower at the end of a long window than in its mean.
            self._rate = mean * min(max(math.sqrt(mean / before), 1), 2)
            self._last_generations = self._window_generations
            self._window_seconds, self._window_generations = 0.0, 0
        elif generations or self._stint_seconds < self._chosen_at + window:
            return False
        elif self._last_generations:  # a step is seldom more than twice as long as the last
            self._rate = max(
                self._rate, self._window_seconds / _bounded(2 * self._last_generations)
            )
        self._chosen_at = self._stint_seconds
        return self._rate < math.inf

    def charge(self, seconds: float) -> None:
        """Note the time that a probe or a move has taken."""
        self._switch_seconds += seconds

    def seconds_for(self, generations: int) -> float:
        return self._rate * _bounded(generations)

    def starts_trial(
        self, remaining: int, population: int, move_cost: float, compile_cost: float
    ) -> bool:
        """On tiles: whether to move to HashLife."""
        # Chaos dies down, so a rate is trusted less the further it is carried.
        to_come = self.seconds_for(remaining)
        to_come = min(to_come, math.sqrt(to_come * self._stint_seconds))
        share = _DYING_SHARE if population < _DYING_DOWN * self._population else _SHARE
        self._population = population
        allowed = min(share * (self._stint_seconds + to_come), self._stint_seconds / 2)
        has_calmed = 2 * self._rate < self._tile_rate  # so the last trial says nothing of the next
        least = max(_TRIAL_MOVES * move_cost, 0 if has_calmed else 2 * self._trial_seconds)
        if allowed < least + compile_cost:
            return False
        self._trial_seconds, self._tile_rate = allowed, self._rate
        self._probed_at = self._run_seconds
        self._switch_seconds -= allowed  # which pays for the move, and for a probe at the end
        return True

    def may_probe(self, cost: float) -> bool:
        """On HashLife: whether the run has paid for a probe, and HashLife has shown its best."""
        is_overtime = 0 < _OVERTIME * self._trial_seconds < self._stint_seconds
        is_paid = self._switch_seconds + cost <= _SHARE * self._run_seconds
        return is_paid and (is_overtime or not self._is_speeding_up)

    def wants_probe(self, remaining: int, hoped_rate: float) -> bool:
        """On HashLife: whether to measure the tiles, which may be as quick as `hoped_rate`."""
        is_stale = self._run_seconds >= 4 * self._probed_at
        return self._would_move(remaining, hoped_rate if is_stale else self._tile_rate)

    def ends_probe(self, remaining: int, tile_rate: float) -> bool:
        """On HashLife: whether to move, now that a probe has measured this rate."""
        self._tile_rate, self._probed_at = tile_rate, self._run_seconds
        if moves := self._would_move(remaining, tile_rate):
            self._trial_seconds = min(self._stint_seconds, _LONGEST_PATIENCE)
        return moves

    def _would_move(self, remaining: int, tile_rate: float) -> bool:
        """HashLife first has its trial or, if it began the run, a share of the tiles' time."""
        on_tiles = tile_rate * _bounded(remaining)
        patience = self._trial_seconds or min(_SHARE * on_tiles, _LONGEST_PATIENCE)
        # A move throws away the step that HashLife is in.
        is_quicker = on_tiles * _CLEARLY < self.seconds_for(remaining) - self._window_seconds
        return is_quicker and self._stint_seconds >= patience


def _bounded(generations: int) -> float:
    """A count that a float can hold, as a jump's may not be."""
    return min(generations, 1e100)
