"""An environment for PettingZoo, which the extra `supertoe[pettingzoo]` installs.

>>> game = env("ultimate")
>>> game.reset()
>>> for agent in game.agent_iter():
...     observation, reward, terminated, truncated, info = game.last()
...     mask = observation["action_mask"]
...     game.step(None if terminated else game.action_space(agent).sample(mask))
>>> game.unwrapped.position.result in ("x", "o", "draw")
True
"""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._native import Position

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    message = f"{error}; the extra `supertoe[pettingzoo]` installs it"
    raise ModuleNotFoundError(message, name=error.name) from error

__all__ = ["Env", "env"]

Observation = dict[str, NDArray[np.int8]]

AGENTS = {"x": "player_0", "o": "player_1"}


def env(
    variant: str | Position, *, depth: int | None = None, render_mode: str | None = None
) -> AECEnv[str, Observation, SupportsIndex | None]:
    """An `Env`, in PettingZoo's wrapper that checks the order of calls."""
    return OrderEnforcingWrapper(Env(variant, depth=depth, render_mode=render_mode))


class Env(AECEnv[str, Observation, SupportsIndex | None]):
    """A game between "player_0", who is X, and "player_1".

    `variant` is a variant's name, or any record or `Position` to start from. An agent observes its
    own marks, the other's, and the squares that it may play now. An illegal action raises
    `IllegalMoveError`, and changes nothing.
    """

    metadata = {  # noqa: RUF012 (PettingZoo declares it as an instance's)
        "name": "supertoe_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, variant: str | Position, *, depth: int | None = None, render_mode: str | None = None
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"invalid render_mode {render_mode!r}: it is 'ansi' or 'human'")
        self.render_mode = render_mode
        self._start = Position(variant, depth=depth)
        if self._start.result != "unfinished":
            raise ValueError("the game is already decided")
        self._position = self._start.copy()

        height, width = self._start.shape
        self.possible_agents = list(AGENTS.values())
        self.action_spaces = {agent: spaces.Discrete(height * width) for agent in AGENTS.values()}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (3, height, width), np.int8),
                action_mask=spaces.Box(0, 1, (height * width,), np.int8),
            )
            for agent in AGENTS.values()
        }

    @property
    def position(self) -> Position:
        """A copy of the game's position."""
        return self._position.copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts the game again. It has no chance in it, so the seed changes nothing."""
        self._position = self._start.copy()
        self.agents = self.possible_agents.copy()
        self.agent_selection = AGENTS[self._position.turn]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        if agent not in self.possible_agents:
            raise ValueError(f"invalid agent {agent!r}: it is one of {self.possible_agents}")
        planes = self._position.observation()
        if agent != AGENTS[self._position.turn]:
            planes = np.stack([planes[1], planes[0], np.zeros_like(planes[2])])
        return {"observation": planes, "action_mask": planes[2].flatten()}

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError("the action is None, but the game is not over")
        self._position.play(action)
        self.agent_selection = AGENTS[self._position.turn]
        result = self._position.result
        if result != "unfinished":
            self.terminations = dict.fromkeys(self.agents, True)
        if result in AGENTS:
            self.rewards = {agent: 1 if side == result else -1 for side, agent in AGENTS.items()}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Prints the board if the mode is "human", and otherwise returns its text."""
        if self.render_mode != "human":
            return str(self._position)
        print(self._position)
        return None

    def close(self) -> None:
        """There is nothing to release."""
