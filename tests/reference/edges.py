"""Raw rows, of 2018-05-01, that lie on the edges of the tables' rules, where generated rows seldom fall."""

from pathlib import Path

HOME, NEAR, FAR = "117210031795040", "117210031880040", "117210031885040"  # NEAR is 9.5 km from HOME, FAR 10.02 km


def signal(mdn, start, end, grid=FAR, county="8340121"):
    return f"{mdn}\t20180501{end},20180501{start}\t{county}\t117.21\t31.88\tB1\t{grid}\t1\t\\N\tedge"


def profile(mdn, age="30", grid=HOME, county="8340104"):
    return f"{mdn}\tname\t1\t{age}\tid\t83401\t华为\t3000\t59\t5\t{grid}\t{county}"


def event(user, element):
    return '1525132800000|{"et":[' + element + '],"cm":{"mid":"edge"' + user + "}}"


def area(name, parent, rank):
    return f"{name}\tthe {name}\t{parent}\t{name[:4]}\t0\t0\t{rank}\t\\N\t1"


FEED = [
    signal("exactly-180", "080000", "110059"),
    signal("just-181", "080000", "110100"),
    signal("just-181", "080000", "110100"),  # a repeat stays in DWD
    signal("too-near", "080000", "200000", NEAR),
    signal("homeless", "080000", "200000"),
    signal("twice", "080000", "200000"),
    signal("aged-20", "080000", "140000", "87595043790040", "8650102"),  # 14 digits; 6.00 hours
    signal("aged-65", "080000", "200000", "108650031950040", "8500229"),  # a municipality's county
    signal("13800000000", "080000", "200000", "121455031245040", "310106"),  # no leading 8
    *(signal("sizes", "080000", "090000", f"1172000319000{z}0") for z in "1256890"),  # the last is invalid
    signal("", "080000", "200000"),
    signal("bad-hour", "080000", "240000"),
    signal("bad-county", "080000", "200000", county="7340121"),
    signal("extra-field", "080000", "200000") + "\tx",
    "",
]
PROFILES = [
    *map(profile, ["exactly-180", "just-181", "too-near", "twice", "sizes"]),
    profile("homeless", grid="\\N", county="\\N"),
    profile("aged-20", "20"),
    profile("aged-65", "65", county="8110229"),
    profile("13800000000", "19", county="340104"),
    profile("bad-age", "old"),
    profile("too-old", "151"),
    profile("bad-home", grid="117210031795030"),
    profile("\\N"),
]
FILES = {
    "tour": {
        "ods_dpi/day_id=20180501/zy-edges": FEED,
        "ods_usertag/month_id=201805/zy-edges": PROFILES,
        "ods_usertag/month_id=201805/zz-repeats": [profile("twice", "70", FAR)],
    },
    "mall": {
        "ods_start_log/dt=2018-05-01/zy-edges": [
            '{"uid":"no-device"}',
            '{ "mid" : "007", "detail" : "a\\rb", "action" : true }',
        ],
        "ods_event_log/dt=2018-05-01/zy-edges": [
            event("", '{"en":"comment","kv":{"content":"no user"}}'),
            event(',"uid":"edge"', '{"kv":{"comment_id":9007199254740993,"content":"\\\\N"},"en":"comment"}'),
            event(',"uid":"edge"', '{"en":"display"}'),
            event(',"uid":"edge"', ""),
        ],
        "ods_order_info/dt=2018-05-01/zy-edges": [
            "e1\t5\t1\tedge\t1\tx\t2018-05-01 00:00:00\tnull",
            "e2\tnull\t1\tno-amount\t1\tx\t2018-05-01 23:59:59.0\tnull",
            "e3\tfree\t1\tedge\t1\tx\t2018-05-01 10:00:00\tnull",
            "null\t1.00\t1\tedge\t1\tx\t2018-05-01 10:00:00\tnull",
        ],
        "ods_order_info/dt=2018-05-01/zz-repeats": ["e1\t7.00\t1\tedge\t1\tx\t2018-05-01 00:00:00\tnull"],
        "ods_payment_info/dt=2018-05-01/zy-edges": [
            "p1\tx\te1\tpaid-yesterday\tx\t9.90\ts\talipay\t2018-04-30 23:59:59",
            "p2\tx\te1\trefunded\tx\t9.9\ts\talipay\t2018-05-01 10:00:00",
            "p3\tx\te1\trefunded\tx\t-9.90\ts\talipay\t2018-05-01 11:00:00",
            "p4\tx\te1\tnot-a-listed-user\tx\t0.01\tC:\\temp\talipay\t2018-05-01 11:00:00",
        ],
    },
    "web": {
        "ods_web_log/day=2018-05-01/hour=09/zy-edges": ["/shop/s1#top", "", "/shop/", "/shop/茶叶店", "/en/shop/s1"]
    },
    "dims": {
        "ods_ciss_base_areas/zy-edges": [
            area("province", "0", 1),
            area("city", "province", 2),
            area("county-of-no-city", "province", 3),
            area("town-of-no-county", "city", 4),
            area("orphan", "nowhere", 3),
            area("town-of-an-orphan", "orphan", 4),
            area("own-parent", "own-parent", 2),
        ],
    },
}


def plant(subject):
    for name, lines in FILES[subject].items():
        file = Path("ods", name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n".join(lines) + "\n", encoding="utf-8")
