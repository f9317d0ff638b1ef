"""What a state means, and what chance could have made it. Written apart from the judge, on purpose."""

from collections import Counter


def cards_of(slot, value):
    if slot.field.shape in ("row", "grid"):
        return [card for line in value for card in line if card]
    return list(value)


def all_cards(book, state):
    return [card for slot in book.slots if slot.field.kind for card in cards_of(slot, state[slot.index])]


def is_unordered(game, slot):
    return bool(slot.field.unordered and game.evaluate(slot.field.unordered))


def meaning(game, state, before=None):
    """Bags have no order, and rows no order or empty piles. A finished game is its result and its cards.

    Of an unordered pile only the top has a place, and not even that if it was turned up since `before`.
    """
    if state[-1] is not None:
        return {"result": state[-1], "set of cards": sorted(all_cards(game.book, state))}

    def of(slot, value):
        if is_unordered(game, slot):
            turned_up = before and len(value) < len(before[slot.index])
            return sorted(value), () if turned_up else value[-1:]
        return sorted(filter(None, value)) if slot.field.shape in ("bag", "row") else value

    return {slot.path: of(slot, value) for slot, value in zip(game.book.slots, state, strict=True)}


class Following:
    """Chance that leads to the state `after` wherever it can."""

    def __init__(self, book, after):
        self.book, self.after = book, after

    def draw(self, cards, count, source, target, state):
        if self.book.slots[target].field.shape == "pile":
            wanted = self.after[target][len(state[target]) :]
        else:
            wanted = (Counter(self.after[target]) - Counter(state[target])).elements()
        left, drawn = list(cards), []
        for card in [*wanted, *cards]:
            if len(drawn) < count and card in left:
                left.remove(card)
                drawn.append(card)
        return tuple(drawn), tuple(left)

    def choose(self, among, slot):
        return self.after[slot] if self.after[slot] in among else among[0]

    def create(self, usual, others, slot):
        return next((tuple(cards) for cards in others if sorted(cards) == sorted(self.after[slot])), usual)
