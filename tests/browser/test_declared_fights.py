from playwright.sync_api import expect

from support.fights import aim, card, fill, hit, latest, panel, press, start, turn_to, unfold


def figure(page, name, label):
    return card(page, name).locator(f'[data-figure="{label}"]')


def with_dice(prompt, dice):
    press(prompt, "Real dice")
    fill(prompt, dice=dice)
    press(prompt, "Use these")


def test_a_cairn_fight_has_armor_damage_past_hp_a_save_and_morale(page, shipped):
    start(page, shipped, "cairn/the-last-hedge", "cairn")
    press(panel(page, "Hero 1, Hero 2 and Hero 3: DEX save to act"), "Skip")
    hit(page, "Bramble Knight", 4)
    expect(figure(page, "Bramble Knight", "HP")).to_have_text("3/6")
    hit(page, "Bramble Knight", 7)
    expect(figure(page, "Bramble Knight", "HP")).to_have_text("0/6")
    expect(figure(page, "Bramble Knight", "STR")).to_have_text("9/12")
    save = panel(page, "Bramble Knight: STR save")
    expect(save).to_contain_text("Success 45%")
    with_dice(save, "10")
    assert "Bramble Knight is defeated: Critical damage" in latest(page)
    with_dice(panel(page, "Peat Stoat 1, Peat Stoat 2 and Peat Stoat 3: Morale"), "8 9 1")
    assert [line for line in latest(page) if "flees" in line] == ["Peat Stoat 2 flees"]


def test_a_fifth_edition_fight_has_initiative_resistance_a_recharge_and_legendary_actions(page, shipped):
    start(page, shipped, "fifth-edition/the-casting-pit", "fifth-edition")
    order = panel(page, "Initiative")
    press(order, "Enter rolls")
    fill(order, **{f"given.h{n}": 9 - n for n in range(1, 5)}, dice="20 14 2")
    press(order, "Set the order")
    expect(figure(page, "The Unrung Bell", "Initiative")).to_have_text("18")
    expect(figure(page, "Slag Imp 2", "Initiative")).to_have_text("5")

    card(page, "Bellows Hound").locator("button.face").click()
    page.keyboard.type("13")
    page.get_by_role("form", name="Hit").get_by_label("Type").select_option("fire")
    press(page.get_by_role("form", name="Hit"), "Damage")
    expect(figure(page, "Bellows Hound", "HP")).to_have_text("33/39")

    press(page, "Next: The Unrung Bell")
    press(page, "End turn")
    press(page, "Next: Bellows Hound")
    hound = unfold(card(page, "Bellows Hound"))
    press(hound, "Cinder Gust")
    aim(hound, "Hero 1")
    fill(hound, dice="1 2 3 4")
    press(hound.locator("form"), "Roll", exact=True)
    press(panel(page, "Hero 1: DC 12 DEX save"), "Success")
    assert "Hero 1 takes 5 fire damage" in latest(page)

    bell = unfold(card(page, "The Unrung Bell"))
    press(bell, "Clapper")
    fill(bell, dice="10 3 3")
    press(bell.locator("form"), "Roll")
    expect(card(page, "The Unrung Bell")).to_contain_text("Legendary actions 1/3")

    press(turn_to(page, "More"), "End the round early")
    press(page, "Next: The Unrung Bell")
    expect(card(page, "The Unrung Bell")).to_contain_text("Legendary actions 3/3")
    press(page, "End turn")
    press(page, "Next: Bellows Hound")
    with_dice(panel(page, "Bellows Hound: Recharge of Cinder Gust"), "5")
    assert "Bellows Hound can use Cinder Gust again" in latest(page)
