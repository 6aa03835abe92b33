"""A party of three walks a grid of rooms."""
from __future__ import annotations

import copy
import random
from abc import ABC, abstractmethod
from collections import defaultdict, deque, namedtuple
from dataclasses import dataclass, field

params = {"size": 4, "potions": 2}

Point = namedtuple("Point", "x y")
MOVES = [Point(0, 1), Point(1, 0), Point(0, -1), Point(-1, 0)]


@dataclass
class Effect:
    name: str
    turns: int
    damage: int = 0


@dataclass
class Fighter(ABC):
    name: str
    hp: int
    attack: int
    effects: list[Effect] = field(default_factory=list)

    def __post_init__(self):
        self.max_hp = self.hp

    @property
    def alive(self) -> bool:
        return self.hp > 0

    def take(self, amount: int) -> int:
        dealt = min(self.hp, amount)
        self.hp -= dealt
        return dealt

    def tick(self):
        for effect in self.effects[:]:
            self.take(effect.damage)
            effect.turns -= 1
            if effect.turns == 0:
                self.effects.remove(effect)

    @abstractmethod
    def act(self, friends, foes) -> int: ...


class Warrior(Fighter):
    def act(self, friends, foes):
        return min(foes, key=lambda f: f.hp).take(random.randint(1, self.attack) + 2)


class Rogue(Fighter):
    def act(self, friends, foes):
        target = random.choice(foes)
        if not any(e.name == "poison" for e in target.effects):
            target.effects.append(Effect("poison", 3, 2))
        return target.take(self.attack * (2 if random.random() < 0.25 else 1))


class Cleric(Warrior):
    def act(self, friends, foes):
        hurt = next((f for f in friends if f.hp < f.max_hp / 2), None)
        if hurt is None:
            return super().act(friends, foes)
        hurt.hp = min(hurt.max_hp, hurt.hp + 6)
        return 0


MONSTERS = [Warrior("orc", 14, 5), Rogue("spider", 8, 2), Warrior("rat", 4, 2)]


def fight(party, monsters, damage):
    order = deque(random.sample(party + monsters, len(party) + len(monsters)))
    while any(f.alive for f in party) and any(m.alive for m in monsters):
        actor = order[0]
        order.rotate(-1)
        actor.tick()
        if not actor.alive:
            continue
        heroic = any(actor is hero for hero in party)
        friends, foes = (party, monsters) if heroic else (monsters, party)
        foes = [f for f in foes if f.alive]
        if foes:
            damage[actor.name] += actor.act([f for f in friends if f.alive], foes)


def trial(p):
    party = [Warrior("warrior", 40, 8), Rogue("rogue", 28, 4), Cleric("cleric", 30, 4)]
    at, goal, visited = Point(0, 0), Point(p.size - 1, p.size - 1), {Point(0, 0)}
    damage, potions = defaultdict(int), p.potions
    for steps in range(1, 41):
        ways = [Point(at.x + dx, at.y + dy) for dx, dy in MOVES if 0 <= at.x + dx < p.size and 0 <= at.y + dy < p.size]
        at = random.choice([w for w in ways if w not in visited] or ways)
        if at not in visited:
            visited.add(at)
            fight(party, [copy.deepcopy(random.choice(MONSTERS)) for _ in range(2)], damage)
        if at == goal or not any(hero.alive for hero in party):
            break
        weakest = min((hero for hero in party if hero.alive), key=lambda hero: hero.hp)
        if potions and weakest.hp < 10:
            potions -= 1
            weakest.hp += 15
    return {"escaped": at == goal and any(hero.alive for hero in party), "steps": steps, "rooms": len(visited), "damage": damage}
