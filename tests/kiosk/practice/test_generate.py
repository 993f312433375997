from dataclasses import fields
from random import Random
from typing import Literal, get_args, get_origin

import pytest

from goodfellow.kiosk.practice.files import read_data
from goodfellow.kiosk.practice.generate import build_kiosk, build_shop
from goodfellow.kiosk.practice.paint import paint
from goodfellow.kiosk.practice.style import pick_wording
from goodfellow.kiosk.practice.traits import MENUS, Traits, pick_traits


def test_a_seed_always_gives_the_same_kiosk():
    first, second = build_kiosk(7), build_kiosk(7)
    assert first.menu == second.menu != build_kiosk(8).menu
    assert paint(first.screen, first.traits) == paint(second.screen, second.traits)


def test_seed_zero_is_not_the_plain_cafe():
    assert build_kiosk(0).traits != build_kiosk(None).traits == Traits()


def test_two_hundred_seeds_show_every_value_of_every_trait():
    drawn = [pick_traits(Random(seed)) for seed in range(200)]
    for field in fields(Traits):
        seen = {getattr(traits, field.name) for traits in drawn}
        assert len(seen) > 1, field.name
        if get_origin(field.type) is Literal:
            assert seen == set(get_args(field.type)), field.name


def test_both_languages_have_every_phrase():
    assert pick_wording("ko", None).keys() == pick_wording("en", None).keys()


@pytest.mark.parametrize("language", ["ko", "en"])
@pytest.mark.parametrize("menu", MENUS)
def test_menus_have_no_clashing_names_and_every_item_has_a_price_and_a_drawing(language, menu):
    for seed in range(12):
        stock = build_shop(Traits(language=language, menu=menu, choices_as_items=seed % 2 == 0), Random(seed)).stock
        assert len({product.name for product in stock.products}) == len(stock.products)
        assert stock.suggestions
        for product in stock.products:
            choices = [choice.name for group in product.groups for choice in group.choices]
            assert len(set(choices)) == len(choices), product.name
            assert product.price > 0
            assert product.picture.drawing in read_data("drawings")


def test_a_set_sold_as_an_item_costs_more_and_needs_its_side_and_drink():
    items = {item.name: item for item in build_shop(Traits(menu="burger", choices_as_items=True)).stock.as_menu().items}
    assert items["와퍼 세트"].price - items["와퍼"].price == 2500
    assert [group.name for group in items["와퍼 세트"].options if group.required] == ["사이드", "음료"]
    assert not any(group.required for group in items["와퍼"].options)
