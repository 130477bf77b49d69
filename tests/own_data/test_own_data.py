import csv
import re
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import cross_val_predict, cross_val_score

from nbhelpers import NaiveBayes, load_penguins, load_sms, load_votes, load_weather, read_table
from nbhelpers.own_data import logistic_regression, prepare, save_table

N = 120


@pytest.fixture
def table():
    """Noise, sorted by its label: no honest model beats a half."""
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "length": rng.normal(size=N),
            "age": rng.integers(18, 90, N),
            "colour": rng.choice(["red", "green", "blue"], N),
            "kind": ["cat"] * (N // 2) + ["dog"] * (N // 2),
        }
    )


def said(data):
    return " ".join(data.notes)


def probabilities(data):
    with warnings.catch_warnings(action="error"):
        cross_val_score(DummyClassifier(), data.X, data.y, cv=data.folds)
        model = NaiveBayes()
        return cross_val_predict(model, data.X, data.y, cv=data.folds, method="predict_proba")


@pytest.mark.parametrize(
    "load, label", [(load_penguins, "species"), (load_votes, "party"), (load_weather, "play")]
)
def test_a_clean_table_loses_nothing_and_is_not_changed(load, label):
    table = load()
    data = prepare(table, label)
    assert_frame_equal(table, load())
    assert list(data.X) == list(table.drop(columns=label))
    assert data.y.tolist() == table[label].tolist()
    np.testing.assert_allclose(probabilities(data).sum(axis=1), 1)


@pytest.mark.parametrize("typed", ["knid", "KIND", "kind "])
def test_a_mistyped_label_suggests_the_nearest(table, typed):
    with pytest.raises(ValueError, match="Did you mean 'kind'"):
        prepare(table, typed)


def test_rows_with_no_label_and_rare_classes_are_left_out(table):
    table.loc[:7, "kind"] = [None, " ", "emu", "yak", "yak", "owl", "owl", "owl"]
    table.index = table.index + 100
    data = prepare(table, "kind")
    assert data.y.value_counts().to_dict() == {"dog": 60, "cat": 52, "owl": 3}
    assert data.X.index.tolist() == data.y.index.tolist() == list(range(105, 220))
    assert "2 rows with no 'kind'" in said(data)
    assert_frame_equal(data.unlabelled, table[:2])
    assert "3 rows labelled 'yak', 'emu'" in said(data)
    assert data.folds.n_splits == 3
    assert probabilities(data).shape == (115, 3)


def test_a_code_for_missing_is_not_a_measurement(table):
    height = np.random.default_rng(0).normal(170, 8, len(table)).round(1)
    price = np.random.default_rng(0).uniform(500, 1500, len(table)).round(1)
    height[:3], price[:3] = -999, 999
    data = prepare(table.assign(tall=height, price=price), "kind")
    assert data.X["tall"].isna().tolist() == [True] * 3 + [False] * (len(table) - 3)
    assert data.X["price"].tolist() == price.tolist()
    assert re.search(r"'tall', took '-999' as missing.*3 rows.*keep=\['tall'\]", said(data))


def test_a_number_in_another_unit_is_named_and_not_used(table):
    mass = np.random.default_rng(0).normal(70, 8, len(table)).round(1)
    written = [f"{value} kg" for value in mass]
    data = prepare(table.assign(mass=written, mixed=[*written[1:], "150 lb"]), "kind")
    assert data.X["mass"].tolist() == mass.tolist()
    assert data.X["mixed"].isna().tolist() == [False] * (N - 1) + [True]
    assert "'150 lb'" in said(data)
    halves = [f"{k} {'kg' if k % 2 else 'lb'}" for k in range(N)]
    assert "more than one unit" in said(prepare(table.assign(mass=halves), "kind"))


@pytest.mark.parametrize(
    "form, sign",
    [
        *((form, 1) for form in ["{:,}円", "USD {}", "Rs.{}", "kr {}"]),
        *((form, -1) for form in ["(${:,}.00)", "-{} m²", "▲{:,}"]),
    ],
)
def test_written_numbers_are_numbers(table, form, sign):
    amounts = np.random.default_rng(0).integers(500, 3000, N)
    data = prepare(table.assign(x=[form.format(amount) for amount in amounts]), "kind")
    assert data.X["x"].tolist() == (sign * amounts).tolist()


def test_numbers_with_some_words_are_numbers_and_the_rows_are_named(table):
    words = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "old"]
    data = prepare(table.assign(age=[*table["age"][:-7].map(str), *words]), "kind")
    assert data.X["age"].dropna().tolist() == table["age"][:-7].tolist()
    assert "'twenty'" in said(data)
    assert "7 rows, at index 113, 114" in said(data)


def test_sorted_salaries_are_a_measurement(table):
    salary = np.sort(np.random.default_rng(0).choice(range(20_000, 90_000), N, replace=False))
    assert prepare(table.assign(salary=salary), "kind").likelihoods["salary"] == "gaussian"


def test_a_tick_box_is_two_categories_as_a_feature_and_as_a_label(table):
    table["ticked"] = ["x", None, None] * 40
    data = prepare(table, "kind")
    assert data.X["ticked"].value_counts().to_dict() == {"(blank)": 80, "x": 40}
    nobody_ticked = table[:2].assign(ticked=np.nan)
    assert data.transform(nobody_ticked)["ticked"].tolist() == ["(blank)"] * 2
    assert prepare(table, "ticked").y.value_counts().to_dict() == {"(blank)": 80, "x": 40}
    assert prepare(table, "ticked").unlabelled.empty


def test_spiked_and_skewed_columns_are_cut_without_the_label(table):
    rng = np.random.default_rng(0)
    table["spent"] = np.where(rng.random(N) < 0.9, 0, rng.uniform(5, 500, N))
    table["income"] = rng.lognormal(10, 1.5, N)
    data = prepare(table, "kind")
    assert list(data.X["spent"].cat.categories) == ["up to 0", "over 0"]
    assert data.X["income"].value_counts().between(23, 25).tolist() == [True] * 5
    relabelled = prepare(table.assign(kind=rng.permutation(table["kind"])), "kind")
    assert_frame_equal(relabelled.X, data.X)


def test_spellings_merge_into_the_commonest(table):
    table.loc[:2, "kind"] = ["Cat.", "CAT", "cat "]
    table.loc[0, "colour"] = "Red"
    data = prepare(table, "kind")
    assert data.y.value_counts().to_dict() == {"cat": 60, "dog": 60}
    assert set(data.X["colour"]) == {"red", "green", "blue"}
    assert "merged 'Red' into 'red'" in said(data)
    assert "Red" in set(prepare(table, "kind", keep="colour").X["colour"])


def test_common_spellings_of_plain_words_merge_too(table):
    data = prepare(table.assign(kind=["yes", "Yes", "yes", "No", "no", "no"] * 20), "kind")
    assert data.y.value_counts().to_dict() == {"yes": 60, "no": 60}


def test_case_that_carries_meaning_is_not_merged(table):
    for genes in (["AA", "Aa", "aa"] * 40, ["AA"] * 110 + ["Aa"] * 8 + ["aa"] * 2):
        assert set(prepare(table.assign(gene=genes), "kind").X["gene"]) == {"AA", "Aa", "aa"}
    for values in (["AA"] * 100 + ["Aa", "unknown"] * 10, ["A", "a", "B", "CO", "Co"] * 24):
        assert set(prepare(table.assign(x=values), "kind").X["x"]) == set(values)
    assert set(prepare(table.assign(kind=["hid", "hId"] * 60), "kind").y) == {"hid", "hId"}


DAYS = pd.date_range("2024-01-01", periods=12).repeat(10)
SPOILERS = {
    "line": (np.arange(N), "row number"),
    "serial": (np.arange(N) * 37 + 1000, "row number"),
    "ticket": (np.random.default_rng(1).permutation(N), "identifier"),
    "PatientID": (np.arange(N) // 3 * 11, "identifier"),
    "name": ([f"P{i}" for i in range(N)], "as names are"),
    "owner": ([f"Ann {chr(65 + i % 26)}{'o' * (i // 26)}n" for i in range(N)], "as names are"),
    "when": (DAYS, "a date"),
    "day": (DAYS.strftime("%d/%m/%Y"), "a date"),
    "seen": (DAYS.strftime("%d %b %Y"), "a date"),
    "start_date": (DAYS.strftime("%Y%m%d").astype(int), "a date"),
    "is_dog": ([0] * 60 + [1] * 60, "copy of the label"),
    "sound": (["woof"] + ["miaow"] * 59 + ["woof"] * 60, "copy of the label"),
    "site": ("Leeds", "the same in every row"),
    "blank": (np.nan, "empty"),
}


@pytest.mark.parametrize("name", SPOILERS)
def test_a_column_that_would_spoil_the_score_is_left_out_with_the_reason(table, name):
    table[name], reason = SPOILERS[name]
    data = prepare(table, "kind")
    assert list(data.X) == ["length", "age", "colour"]
    assert reason in next(note for note in data.notes if repr(name) in note)
    assert name in prepare(table, "kind", keep=[name]).X


DATE_FORMS = ["%d-%b", "%b-%y", "%m/%d", "%Y-%m", "%Y%m%d", "%d.%m.%y", "%B %d, %Y", "%Y年%m月%d日"]


@pytest.mark.parametrize("form", [*DATE_FORMS, "%m月%d日", "%Y-W%U", "%d.%m", "%Y.%m"])
@pytest.mark.parametrize("shuffled", [False, True])
def test_no_spelling_of_a_date_leaks_the_label(table, form, shuffled):
    days = pd.date_range("2024-01-05", periods=12, freq="31D").repeat(10)
    spell = lambda day: re.sub("%.", lambda code: day.strftime(code[0]), form)  # noqa: E731
    table["x"] = [spell(day) for day in days]
    assert "x" not in prepare(table.sample(frac=1, random_state=0) if shuffled else table, "kind").X


@pytest.mark.parametrize("values", [45296 + np.arange(12), [f"令和6年{k}期" for k in range(12)]])
def test_a_date_that_no_library_knows_is_caught_by_the_order_of_the_rows(table, values):
    assert "x" not in prepare(table.assign(x=np.repeat(values, 10)), "kind").X


@pytest.mark.parametrize(
    "values",
    [
        ["1-2", "3-5", "6-10"],
        ["A1", "B2", "C3"],
        ["1st", "2nd", "3rd"],
        ["May", "June", "July"],
        ["1,2", "1,3", "2"],
        ["1 star", "2 stars", "3 stars"],
        ["1-2 years", "3-5 years", "6-9 years"],
    ],
)
def test_categories_that_a_date_library_accepts_are_kept(table, values):
    assert set(prepare(table.assign(x=values * 40), "kind").X["x"]) == set(values)


def test_noise_scores_like_noise_despite_every_spoiler(table):
    spoilt = table.assign(**{name: values for name, (values, _) in SPOILERS.items()})
    data = prepare(pd.concat([spoilt] * 3), "kind")
    assert data.X.shape == (N, 3)
    assert np.mean(probabilities(data).argmax(axis=1) == (data.y == "dog")) < 0.62


def test_a_column_that_settles_the_label_is_pointed_out(table):
    table["mark"] = np.linspace(0, 1, N)
    table["breed"] = np.repeat(["manx", "tabby", "pug", "collie"], 30)
    assert "Check 'mark', 'breed':" in said(prepare(table, "kind"))


def test_codes_become_categories_and_measurements_do_not(table):
    table["ward"] = [1, 7, np.nan] * 40
    table["zip_code"] = np.tile(np.arange(20) * 101, 6)
    data = prepare(table, "kind")
    assert list(data.X.select_dtypes("number")) == ["length", "age"]
    assert data.X["ward"][:3].dropna().tolist() == ["1", "7"]
    assert data.plan.loc[["ward", "zip_code"], "kind"].tolist() == ["category"] * 2


def test_a_measured_label_is_cut_into_bands_and_its_copy_is_left_out(table):
    table["cm"] = np.random.default_rng(2).permutation(N) + 0.5
    table["inches"] = table["cm"] / 2.54
    data = prepare(table, "cm")
    ranges = table["cm"].groupby(data.y).agg(["min", "max"]).T.to_dict("list")
    assert ranges == {
        "up to 39.5": [0.5, 39.5],
        "39.5 to 79.5": [40.5, 79.5],
        "over 79.5": [80.5, 119.5],
    }
    assert "inches" not in data.X
    assert "measurement" in said(data)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_measurement_that_is_mostly_zero_gives_two_bands(table, sign):
    table["spent"] = sign * np.r_[np.zeros(90), np.arange(1, 31) * 1.5]
    assert prepare(table, "spent").y.value_counts().tolist() == [90, 30]


@pytest.mark.parametrize("values", [[1.0, 2.0], [0.5, 1.5], [True, False], [1, "x"]])
def test_any_type_of_label_serves(table, values):
    assert probabilities(prepare(table.assign(kind=values * 60), "kind")).shape == (N, 2)


@pytest.mark.parametrize("values", ["cat", np.nan, [f"pet {i}" for i in range(N)]])
def test_a_hopeless_label_is_refused(table, values):
    with pytest.raises(ValueError, match="'kind' cannot be the label"):
        prepare(table.assign(kind=values), "kind")


def test_a_table_with_no_usable_column_says_why(table):
    with pytest.raises(ValueError, match=r"No column is left.*row number"):
        prepare(table[["kind"]].assign(n=range(N)), "kind")


def test_copies_are_dropped_even_when_numbered_but_chance_repeats_stay(table):
    data = prepare(pd.concat([table] * 2).assign(n=range(2 * N)), "kind")
    assert len(data.y) == N
    assert "Left out 120 rows repeating" in said(data)
    data = prepare(table[["colour", "kind"]], "kind")
    assert len(data.y) == N
    assert "Kept 114 rows repeating" in said(data)


def test_a_kept_column_may_be_all_gaps(table):
    data = prepare(table.assign(x=pd.array([None] * N, "Int64")), "kind", keep="x")
    assert data.transform(table.assign(x=1), notify=pytest.fail)["x"].eq(1).all()


def test_infinity_is_missing(table):
    table.loc[0, "length"] = np.inf
    assert prepare(table, "kind").X["length"].isna().tolist() == [True] + [False] * (N - 1)


def test_it_displays_its_plan_with_text_as_text(table):
    data = prepare(table.assign(**{"<b>$x$": "<i>"}), "kind")
    assert "- Left out '<b>$x$'" in repr(data)
    assert "&lt;b&gt;$x$" in data._repr_html_()
    assert "<i>" not in data._repr_html_()


@pytest.mark.parametrize(
    "kind, likelihood",
    [("measurement", "gaussian"), ("bands", "categorical"), ("category", "categorical")],
)
@pytest.mark.parametrize("name", ["age", "line"])
def test_one_argument_overrides_any_line(table, name, kind, likelihood):
    data = prepare(table.assign(line=range(N)), "kind", kinds={name: kind, "colour": "left out"})
    assert NaiveBayes().fit(data.X, data.y).likelihoods_ == data.likelihoods
    assert data.likelihoods[name] == likelihood
    assert "colour" not in data.X


@pytest.mark.parametrize(
    "kinds, message",
    [
        ({"aeg": "bands"}, "Did you mean 'age'"),
        ({"age": "number"}, "must be one of 'measurement'"),
        ({"colour": "measurement"}, "needs two different numbers"),
    ],
)
def test_a_bad_override_is_named(table, kinds, message):
    with pytest.raises(ValueError, match=message):
        prepare(table, "kind", kinds=kinds)


def test_the_text_messages_are_free_text_and_lose_their_repeats():
    data = prepare(load_sms(), "label")
    assert NaiveBayes().fit(data.X, data.y).likelihoods_ == data.likelihoods == {"text": "text"}
    assert not data.X.duplicated().any()
    assert np.mean(probabilities(data).argmax(axis=1) == (data.y == "spam")) > 0.97


@pytest.mark.parametrize(
    "things, good, bad",
    [
        ("料理 部屋 接客 朝食", "がとても良かった", "がひどかった"),
        ("房间 服务 早餐 位置", "非常满意", "太差了"),
    ],
)
def test_japanese_and_chinese_reviews_are_free_text(things, good, bad):
    rows = [
        (f"{a}と{b}{verdict}。{c}", verdict == good)
        for a in things.split()
        for b in things.split()
        for c in things.split()
        for verdict in (good, bad)
    ]
    data = prepare(pd.DataFrame(rows, columns=["review", "liked"]), "liked")
    assert data.likelihoods == {"review": "text"}
    assert np.mean(probabilities(data).argmax(axis=1) == (data.y == "True")) > 0.95


@pytest.fixture
def messy(table):
    rng = np.random.default_rng(1)
    return table.assign(
        id=range(N),
        grade=rng.choice([1, 2, 3], N),
        spent=rng.lognormal(3, 2, N).round(2),
        price=[f"{n:,}円" for n in rng.integers(500, 3000, N)],
        ticked=rng.choice(["x", None], N),
        member=rng.random(N) < 0.5,
        zip=rng.choice(["01234", "90210", "10001"], N),
        doors=rng.choice(["2", "4", "more"], N),
        said=[
            " ".join(rng.choice(["so", "very", "good", "bad", "not", "it"], 6)) for _ in range(N)
        ],
    )


def test_a_raw_row_and_its_prepared_row_get_the_same_probabilities(messy, tmp_path):
    messy.to_csv(tmp_path / "old.csv", index=False, encoding="utf-8-sig")
    data = prepare(read_table(tmp_path / "old.csv"), "kind")
    model = NaiveBayes().fit(data.X, data.y)
    assert model.likelihoods_ == data.likelihoods
    assert set(data.plan["kind"]) == {"measurement", "bands", "category", "text", "left out"}
    expected = model.predict_proba(data.X)
    # Alone in a file, a row's columns get other types than they had among the rest.
    for rows in [list(range(N)), *([row] for row in range(15))]:
        new = messy.iloc[rows, ::-1].drop(columns=["kind", "id"]).assign(extra="e")
        new.to_csv(tmp_path / "new.csv", index=False, encoding="utf-8-sig")
        X = data.transform(read_table(tmp_path / "new.csv"), notify=pytest.fail)
        np.testing.assert_allclose(model.predict_proba(X), expected[rows])


def test_the_rival_takes_every_kind_of_column_with_gaps(messy):
    messy.loc[:9, ["length", "colour", "said", "spent"]] = np.nan
    messy["age"] += 60 * (messy["kind"] == "dog")
    data = prepare(messy, "kind")
    assert cross_val_score(logistic_regression(data), data.X, data.y, cv=data.folds).mean() > 0.75


def test_new_rows_that_do_not_fit_are_named(messy):
    data = prepare(messy, "kind")
    with pytest.raises(ValueError, match=r"no column 'grade'.*Did you mean 'Grade'"):
        data.transform(messy.rename(columns={"grade": "Grade"}))
    new = messy[:3].assign(colour=["RED", "pink", None], price=["5円", "$7", "1,000円"])
    with pytest.warns(UserWarning) as caught:
        X = data.transform(new.assign(age=[300, 400, 500]))
    assert X["colour"].dropna().tolist() == ["red"]
    assert X["price"].dropna().tolist() == [5, 1000]
    told = " ".join(str(warning.message) for warning in caught)
    assert re.search(r"'age'.*another unit.*'pink'.*index 1\..*'\$7'", told)


@pytest.fixture
def transformed(table, tmp_path):
    def transformed(old, new):
        """Learn from a file with the cells `old`, and give what becomes of a file with `new`."""
        table[["kind"]].assign(x=np.resize(old, N)).to_csv(tmp_path / "old.csv", index=False)
        pd.DataFrame({"x": new, "k": "a"}).to_csv(tmp_path / "new.csv", index=False)
        data, told = prepare(read_table(tmp_path / "old.csv"), "kind"), []
        X = data.transform(read_table(tmp_path / "new.csv"), notify=told.append)
        return X["x"].dropna().tolist(), " ".join(told)

    return transformed


@pytest.mark.parametrize(
    "old, new, named",
    [("{}%", "0.45", "49%"), ("{}", "4%", "'4%'"), ("${}", "€7", "€"), ("{}", "-999", "-999")],
)
def test_a_new_file_in_another_unit_or_with_a_code_is_named(transformed, old, new, named):
    assert named in transformed([old.format(k) for k in range(50)], [new])[1]


def test_a_category_is_known_again_though_a_new_file_makes_it_a_number(transformed):
    assert transformed(["$5", "$10", "free", "gift"], ["$10", "$5"]) == (["$10", "$5"], "")
    values, told = transformed(["1.1", "1.10", "2.0", "old", "new"], ["1.10", "2.0"])
    assert values == ["2.0"]
    assert "'1.1' as missing" in told


def test_numbers_with_units_follow_the_decimal_mark_of_their_file(table, tmp_path):
    metres = np.random.default_rng(0).integers(500, 3000, N)
    table["far"] = [f"{n:,} m".replace(",", ".") for n in metres]
    table.to_csv(tmp_path / "t.csv", sep=";", decimal=",", index=False)
    assert prepare(read_table(tmp_path / "t.csv"), "kind").X["far"].tolist() == metres.tolist()


def test_an_index_may_repeat_and_new_rows_may_be_none(messy):
    messy.index = messy.index // 2
    data = prepare(messy, "kind")
    assert_frame_equal(data.transform(messy, notify=pytest.fail), data.X)
    assert data.transform(data.unlabelled).shape == (0, data.X.shape[1])


def test_a_result_names_its_label_and_its_file(table, tmp_path):
    table.to_csv(tmp_path / "t.csv", index=False)
    assert prepare(read_table(tmp_path / "t.csv"), "kind").title == "'kind' in t.csv"


def test_saving_keeps_text_as_text_and_replaces_nothing(tmp_path):
    table = pd.DataFrame({"=a": pd.Categorical(["=1+1", "東京"]), "p": [-0.5, np.nan]})
    (tmp_path / "mine.csv").write_bytes(b"my data")
    saved = save_table(table, tmp_path / "mine.csv")
    assert (tmp_path / "mine.csv").read_bytes() == b"my data"
    assert saved == save_table(table, tmp_path / "mine.csv") == tmp_path / "mine (2).csv"
    rows = list(csv.reader(saved.read_text(encoding="utf-8-sig").splitlines()))
    assert rows == [["'=a", "p"], ["'=1+1", "-0.5"], ["東京", ""]]


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(
            st.none() | st.floats(-1e6, 1e6).map(lambda x: round(x, 9)),  # 1e-100 is refused
            st.none() | st.integers(0, 4),
            st.sampled_from([None, "u", "U", "v"]),
            st.sampled_from([None, "a", "A", "b", "b", "c"]),
        ),
        min_size=12,
        max_size=40,
    )
)
def test_whatever_is_prepared_can_be_scored_without_a_warning(rows):
    try:
        data = prepare(pd.DataFrame(rows, columns=["x", "n", "s", "y"]), "y")
    except ValueError as error:
        assert "cannot be the label" in str(error) or "No column is left" in str(error)
    else:
        np.testing.assert_allclose(probabilities(data).sum(axis=1), 1)


def test_two_versions_are_no_dates_but_days_with_a_gap_code_are(table):
    is_cat = (table["kind"] == "cat").to_numpy() ^ (np.arange(N) % 30 == 0)
    days = np.resize([1, 2, 3, 15], N) + np.where(is_cat, 0.01, 0.02)
    days[0] = -999
    data = prepare(table.assign(version=np.where(is_cat, 3.11, 3.12), day=days), "kind")
    assert "version" in data.X and "day" not in data.X
