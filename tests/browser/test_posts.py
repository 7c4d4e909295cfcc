"""Play by post, a fight's link, and the players' screen."""

import json
import re
from collections import Counter

import bbcode
import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from support import sites
from support.fights import BRAZIER, card, hit, in_module, panel, press, rename, start, turn_to, use
from support.pages import copied, figure, violations

AWKWARD = "[b]*Ash* <i>@all"
FIGHTS = {
    "draw-steel": BRAZIER,
    "opposition": "encounters/the-drowned-mill",
    "cairn": "cairn/the-last-hedge",
    "fifth-edition": "fifth-edition/the-casting-pit",
}

# Plays at random, with undo and posts in between. Foes have over 90,000 health, which no post may show.
PLAY = """async ({ Fight }, [game, route, seed]) => {
    const from = (name) => import(new URL(`fights/${name}.js`, document.querySelector('script[src$="main.js"]').src));
    const [{ loadEncounter }, post, { tellPlayers }] = await Promise.all(["links", "post", "players"].map(from));
    const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
    const pick = (list) => list[random(list.length)];
    const { plan, cast } = await loadEncounter(game, route);
    for (const sheet of cast.map((each) => each.values ?? each)) sheet["stamina" in sheet ? "stamina" : "hp"] += 95000;
    const fight = await Fight.start(game, { plan, cast }, null);
    const [posts, shown] = [[], []];
    const send = (parts) => {
        const sections = post.compose(fight, new Set(parts), () => []);
        posts.push(sections);
        fight.post = post.afterPosting(fight, sections);
    };
    for (let step = 0; step < 70; step++) {
        // An ended fight may have nobody left to aim at.
        if (fight.screen.ended || !fight.screen.targets.length) await fight.move(-1);
        const { prompts, panels, targets, advance } = fight.screen;
        const holders = [...prompts, ...panels].flatMap((each) => [each, ...(each.cards ?? [])]);
        const control = pick([advance ?? [], ...holders.flatMap((each) => [each.buttons ?? each.turn ?? [], each.controls ?? []])].flat());
        const action = { ...control.action, seed };
        for (const { name, type, choices } of control.fields ?? []) {
            if (type === "targets") action.targets = [{ id: pick(targets)[0] }];
            if (type === "choice" && !name.includes(".")) action[name] = pick(choices)[0] || undefined;
            if (name === "note") action.note = "95000";
        }
        const blow = { do: "damage", amount: random(20), targets: [{ id: pick(targets)[0] }] };
        if (random(8)) await fight.act(random(4) ? action : blow).catch(() => {});
        else await fight.move(-1);
        if (!random(7)) send(Object.keys(post.PARTS).filter(() => random(5)));
        tellPlayers(fight);
        shown.push(Object.entries(localStorage).find(([key]) => key.endsWith("players-screen"))[1].replace(fight.id, ""));
    }
    send(Object.keys(post.PARTS));
    return { posts, shown, entries: fight.entries.slice(0, fight.at + 1) };
}"""


def preview(page, format="Plain text"):
    turn_to(page, "Post").get_by_label("Format").select_option(label=format)
    return [box.input_value() for box in page.get_by_label("Preview of").all()]


@pytest.mark.slow
@pytest.mark.parametrize("game", FIGHTS)
def test_every_public_event_reaches_exactly_one_post_and_no_hidden_number_reaches_any(page, shipped, game):
    page.goto(f"{shipped}tools/{game}-fight/")
    for seed in (1, 2):
        played = in_module(page, "fight", PLAY, [game, FIGHTS[game], seed])
        standing = []
        for section in (each for post in played["posts"] for each in post if each["part"] == "news"):
            if section["title"] == "What happened":
                standing += section["items"]
            else:
                assert Counter(standing[-len(section["items"]) :]) == Counter(section["items"])
                del standing[-len(section["items"]) :]
        public = [entry["told"] for entry in played["entries"] if entry["told"]]
        assert [line.replace(".", "") for line in standing] == [
            " ".join(each).replace(".", "") for each in public
        ]
        assert len(public) > 10 and len(played["posts"]) > 3
        assert re.search(r"\d{5}", json.dumps([entry["steps"] for entry in played["entries"]]))
        assert not re.search(
            r"\d{2},?\d{3}", json.dumps([played["posts"], played["shown"]], ensure_ascii=False)
        )


@pytest.mark.slow
def test_a_post_has_all_since_the_last_and_only_the_rules_that_are_new(page, shipped):
    start(page, shipped)
    (first,) = preview(page)
    assert "one brazier lights" in first and "\nCaptain: " in first and "Malice: 8" in first
    press(page, "Mark as posted")
    use(page, "Goblin Spinecleaver squad 1", "Axe", "Hero 1", dice="6 5")
    use(page, "Goblin Warrior 5", "Bury the Point", "Hero 1", dice="4 8")
    press(page, "Yes", exact=True)
    for _ in range(9):
        hit(page, "Goblin Warrior 6", 1)
    press(card(page, "Hero 1"), "Take turn")
    press(page, "End turn")
    page.reload()
    (second,) = preview(page)
    assert "one brazier" not in second and "\nCaptain: " not in second and "Round 1 begins" not in second
    assert "Hero 1 takes 5 damage. Hero 1: push 3." in second
    assert second.count("1 damage to Goblin Warrior 6") == 9
    assert "Conditions now\n\n- Hero 1: bleeding (save ends)\n- Goblin Warrior 6: winded" in second
    assert "Due\n\n- Hero 1: Save against bleeding" in second and "\nBleeding: " in second
    assert copied(page, "Copy the post") == second


def test_real_parsers_read_a_posts_markup_and_leave_a_name_as_text(page, shipped):
    start(page, shipped)
    rename(page, "Hero 1", AWKWARD)
    press(card(page, AWKWARD), "Take turn")
    markdown = MarkdownIt("commonmark").render(*preview(page, "Markdown"))
    assert "<li>[b]*Ash* &lt;i&gt;@all takes a turn.</li>" in markdown
    assert re.search(r"<details><summary>Squad</summary>\s*<p>Up to eight.*?</p>\s*</details>", markdown)
    parser = bbcode.Parser(replace_cosmetic=False)
    parser.add_simple_formatter("spoiler", "<aside>%(value)s</aside>")
    forum = parser.format(*preview(page, "BBCode"))
    assert "<li>［b］*Ash* &lt;i&gt;@all takes a turn.</li>" in forum and "[" not in forum
    assert "<strong>Squad</strong> <aside>Up to eight" in forum


def test_discord_gets_whole_messages_of_2000_characters_at_most(page, shipped):
    page.goto(f"{shipped}tools/draw-steel-fight/")
    words = [f"*{n}*_@x" for n in range(1500)]
    sections = [
        {"title": "", "text": " ".join(words[:600]).replace("*", r"\*").replace("_", r"\_")},
        {"title": "News", "items": [*words[600:900], "y" * 2500]},
        {"title": "Rules", "notes": [{"name": "Long", "words": " ".join(words[900:])}]},
    ]
    messages = in_module(
        page, "post-formats", "(formats, all) => formats.messagesOf('T', all, 'discord')", sections
    )
    assert max(map(len, messages)) <= 2000 and all(each.count("||") % 2 == 0 for each in messages)
    read = "".join(MarkdownIt("commonmark").render(each) for each in messages)
    assert re.findall(r"\*\d+\*_@\u200bx", read) == [each.replace("@", "@\u200b") for each in words]
    assert read.count("y") == 2500


@pytest.mark.slow
def test_a_link_carries_the_state_and_what_is_unposted_but_not_the_history(page, first_visit, shipped):
    start(page, shipped)
    preview(page)
    press(page, "Mark as posted")
    hit(page, "Goblin Warrior 1", 8)
    turn_to(page, "More")
    shared = copied(page, "Copy a link to this fight")
    stored = json.loads((sites.ROOT / "tests/fixtures/stored/fight-link-1.json").read_text("utf-8"))
    other = first_visit(service_workers="block")
    for link in (shared, shipped + stored["link"]):
        other.goto(link)
        other.wait_for_url("**/?fight=*")
        expect(figure(card(other, "Goblin Warrior 1"), "Stamina")).to_have_text("7/15")
        expect(other.get_by_role("button", name="Undo")).to_be_disabled()
        (post,) = preview(other)
        assert (
            "8 damage to Goblin Warrior 1" in post
            and "one brazier" not in post
            and "Round 1 begins" not in post
        )
        hit(other, "Goblin Warrior 1", 1)

    page.evaluate(
        "document.querySelector('ff-tracker').fight.post.scene = Array.from({ length: 4000 }, Math.random).join()"
    )
    press(page, "Copy a link to this fight")
    expect(page.get_by_role("alert")).to_contain_text("too long for a link")
    expect(page.get_by_role("button", name="Export this fight")).to_be_visible()


def test_the_players_screen_follows_the_fight_and_has_no_hidden_number(page, shipped):
    start(page, shipped)
    with page.context.expect_page() as opened:
        turn_to(page, "More").get_by_role("link", name="Players' screen").click()
    players = opened.value
    expect(players.locator(".faces > li")).to_have_count(16)
    hit(page, "Goblin Warrior 1", 9)
    press(panel(page, "Group 1"), "Take turn")
    expect(players.locator(".faces > .acting", has_text="Goblin Warrior 1")).to_contain_text("winded")
    expect(panel(players, "Latest")).to_contain_text("9 damage to Goblin Warrior 1")
    assert "15" not in players.locator("main").inner_text() and violations(players) == []
    players.close()
