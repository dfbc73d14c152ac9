"""Whatever a user does, nothing is raised, and undoing it all returns to the start."""

from random import Random

import pytest

from lifelab.editor import commands, edges

RULES = ["Life", "B36/S23:T9,7", "/2/3", "B0/S2", "B2/S34H:P0,12", "B3/S23:S8", "nonsense", ""]
TEXTS = ["3o!", "bo$2bo$3o!", "x = 2, y = 1, rule = /2/3\nAB!", "0 1\n1 1", "prose", "!"]


def random_event(random):
    def point():
        return random.uniform(-20, 220), random.uniform(-20, 170)

    pick, id = random.choice, random.randrange(2)
    command = pick(sorted(commands.BY_NAME))
    return pick(
        [
            *[{"type": "command", "name": command}] * 8,
            *[{"type": "pointer_move", "id": id, "path": [point(), point()]}] * 2,
            {"type": "pointer_down", "id": id, "point": point(), "button": 0, "touch": id == 1},
            {"type": "pointer_up", "id": id},
            {"type": "key", "key": pick(sorted(commands.BY_KEY))},
            {"type": "wheel", "point": point(), "pixels": random.uniform(-300, 300)},
            {"type": "cursor", "shown": id == 1},
            {"type": "generation", "value": pick(["+3", "-2", "0", "20", "x"])},
            {"type": "timeline", "value": str(random.randrange(12))},
            {"type": "rule", "value": pick(RULES)},
            {"type": "edges", "value": pick(["infinite", *edges.KINDS])},
            {"type": "board", "width": pick("0159"), "height": pick("027"), "shift": pick("01")},
            {"type": "paste", "text": pick(TEXTS)},
            {"type": "address", "fragment": pick(["rle=2o$2o!", "v1=cut", ""])},
        ]
    )


@pytest.mark.parametrize("seed", range(6))
def test_a_random_walk_is_undone_to_its_start(glider, seed):
    random, editor, start = Random(seed), glider.editor, glider.state
    glider.send("resize", width=200, height=150, ratio=1)
    for _ in range(400):
        glider.send(**random_event(random), finish=False)
        editor.work()
        editor.frame()
        editor.overlay()
    editor.pause()
    glider.press("Escape")
    end, steps = glider.state, len(editor.session.history.past)
    glider.do(*["undo"] * steps)
    assert glider.state == start and steps > 20
    glider.do(*["redo"] * steps)
    assert glider.state == end
