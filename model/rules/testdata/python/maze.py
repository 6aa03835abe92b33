"""How far creeps must walk round towers that are placed at random."""
import math
import random
from collections import deque

W, H = 7, 5
DIRS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def route(blocked, start, goal):
    queue, previous = deque([start]), {start: None}
    while queue:
        x, y = here = queue.popleft()
        if here == goal:
            break
        for dx, dy in DIRS:
            n = (x + dx, y + dy)
            if 0 <= n[0] < W and 0 <= n[1] < H and n not in blocked and n not in previous:
                previous[n] = here
                queue.append(n)
    path, node = [], goal if goal in previous else None
    while node is not None:
        path.append(node)
        node = previous[node]
    return path[::-1]


def trial(p):
    cells = [(x, y) for x in range(1, W - 1) for y in range(H)]
    towers = set(random.sample(cells, 8))
    path = route(towers, (0, 2), (W - 1, 2))
    first = sorted(towers)[0]
    return {"blocked": not path, "steps": len(path), "in_range": sum(math.dist(first, at) <= 1.5 for at in path)}
