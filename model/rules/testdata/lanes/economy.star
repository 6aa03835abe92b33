# Sixty days of levels, loot and gold.
params = {"days": 60, "xp_base": 100, "xp_exp": 1.6, "drop": 0.02, "soft_pity": 40, "hard_pity": 60,
          "upgrade_cost": 200, "upgrade_growth": 1.25, "play_chance": 0.8, "by_day": True}

MAX_LEVEL = 50
RARITY = {"common": 70, "rare": 25, "epic": 5}
SELL = {"common": 5, "rare": 25, "epic": 150}

def xp_needed(p, level):
    return round(p.xp_base * math.pow(level, p.xp_exp))

def upgrade_cost(p, gear):
    return int(p.upgrade_cost * math.pow(p.upgrade_growth, gear))

def trial(p):
    level, xp, gold, pity, gear, legendaries = 1, 0, 0, 0, 0, 0
    first_legendary, day_20 = None, None
    gold_by_day, level_by_day = [], []
    income = {"quests": 0, "loot": 0, "login": 0}
    hardcore = chance(0.15)
    for day in range(1, p.days + 1):
        if chance(p.play_chance) or hardcore:
            income["login"] += 50
            gold += 50
            minutes = math.exp(normal(math.log(90 if hardcore else 30), 0.5))
            for _ in range(max(1, int(minutes / 10))):
                xp += int(normal(200, 30) * (1 + 0.1 * level))
                g = randint(20, 40) + 2 * level
                income["quests"] += g
                pity += 1
                odds = p.drop + max(0, pity - p.soft_pity) * 0.05
                if pity >= p.hard_pity or chance(odds):
                    pity = 0
                    legendaries += 1
                    if first_legendary == None:
                        first_legendary = day
                else:
                    item = choice(list(RARITY), weights = RARITY.values())
                    income["loot"] += SELL[item]
                    g += SELL[item]
                gold += g
            while level < MAX_LEVEL and xp >= xp_needed(p, level):
                xp -= xp_needed(p, level)
                level += 1
                if level == 20:
                    day_20 = day
            while gold >= upgrade_cost(p, gear):
                gold -= upgrade_cost(p, gear)
                gear += 1
        if p.by_day:
            gold_by_day.append(gold)
            level_by_day.append(level)
    return {"gold": gold_by_day if p.by_day else gold, "level": level_by_day if p.by_day else level,
            "legendaries": legendaries, "first_legendary": first_legendary, "day_20": day_20,
            "income": income, "hardcore": hardcore, "gear": gear}
