import csv
import datetime
import io
import re
import warnings
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from nbhelpers import load_penguins, read_table
from nbhelpers.own_data import files

CLEAN = "name,height,age,kind\nZoë,1.72,31,None\nRené,,4,b\nAnn,1.655,-58,b\n"
TABLE = pd.DataFrame(
    {
        "name": ["Zoë", "René", "Ann"],
        "height": [1.72, np.nan, 1.655],
        "age": [31, 4, -58],
        "kind": ["None", "b", "b"],
    }
)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **options)

    return read


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


SAME_TABLE = {
    "clean": CLEAN,
    "semicolons and decimal commas": EUROPEAN,
    "semicolons and decimal points": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "title": "Survey of 2024\n\n" + CLEAN,
    "padded title": "Survey,,,\n,,,\n" + CLEAN,
    "title with a comma": "Umfrage, Köln\n" + EUROPEAN,
    "export details": "Exported,2024-01-31\nRows,3\n" + CLEAN,
    "group names": ",body,,\n" + CLEAN,
    "sep line": "sep=;\n" + EUROPEAN,
    "empty rows": CLEAN.replace("René", "\n  \n,,,\nRené") + ",,,\n",
    "empty columns": "".join(f",{line.replace(',', ',,', 1)},\n" for line in CLEAN.split()),
    "separator after each data row": CLEAN.replace("b\n", "b,\n").replace("None", "None,"),
    "stray spaces": CLEAN.replace(",", " , ").replace("Ann", "\u00a0Ann"),
    "quotes and spaces": CLEAN.replace(",None", ', "None" '),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "typographic minus": CLEAN.replace("-", "−"),
    "repeated header": CLEAN.replace("Ann", "name,height,age,kind\nAnn"),
    "total": CLEAN + "Total,3.375,-23,\n",
    **{f"missing as {word}": CLEAN.replace(",,", f",{word},") for word in ["NA", "?", "#DIV/0!"]},
}


@pytest.mark.parametrize("variant", SAME_TABLE)
def test_each_way_of_saving_gives_the_same_table(read, variant):
    assert_frame_equal(read(SAME_TABLE[variant]), TABLE)


@pytest.mark.filterwarnings("ignore:The file does not name its encoding")
@pytest.mark.parametrize(
    "encoding, content",
    [
        ("cp1252", "prénom;ville;âge\nRené;Besançon;31\nZoé;Genève;4\n"),
        ("cp1252", "Stadt;Farbe;Größe\nMünchen;weiß;17\nKöln;grün;18\n"),
        ("cp932", "名前;都市;年齢\n田中;東京;31\n鈴木;大阪;25\n"),
        ("gb18030", "姓名;城市;年龄\n张三;北京;31\n李四;上海;25\n"),
        ("utf-8", "a;b\n€;東京\n✅;\x1b[31mred\x1b[0m\n"),
    ],
)
def test_the_encodings_of_excel(read, encoding, content):
    assert_frame_equal(read(content.encode(encoding)), pd.read_csv(io.StringIO(content), sep=";"))


@pytest.mark.parametrize("sign", ["€5", "±2", "₹300", "°C", "£9", "µg", "½", "Zoë", "“a”"])
def test_a_short_file_in_utf_8_is_read_as_utf_8(read, sign):
    table = read(f"name,v,y\nab {sign},1,a\ncd,2,b {sign}\n".encode())
    assert table["name"][0] == f"ab {sign}"


@pytest.mark.parametrize(
    "word, encoding", [("£3", "cp1252"), ("grün", "cp1252"), ("東京", "cp932"), ("北京", "gb18030")]
)
def test_a_judged_code_page_is_shown_at_work_and_the_advice_settles_it(read, word, encoding):
    content = f"x,k\n{word},a\nb,c\nd,e\nf,g\n".encode(encoding)
    with pytest.warns(UserWarning, match=f"encoding=.*{encoding}") as caught:
        table = read(content)
    assert table["x"][0] in str(caught[0].message)
    with warnings.catch_warnings(action="error"):
        assert read(content, encoding=encoding)["x"][0] == word


def test_a_named_encoding_is_obeyed_or_refused(read):
    content = "temp °C,x\n1,2\n3,4\n".encode("cp1252")
    assert list(read(content, encoding="cp1252")) == ["temp °C", "x"]
    with pytest.raises(ValueError, match="does not fit"):
        read(content, encoding="utf-8")


@pytest.mark.parametrize(
    "content, expected",
    [
        ('x,k\n"1,234.5",a\n"2,000",b\n', [1234.5, 2000]),
        ("x;k\n1.234,5;a\n2.000;b\n", [1234.5, 2000]),
        ("x;k\n1\u00a0234,5;a\n2;b\n", [1234.5, 2]),
        ("x;k\n1,234;a\n2;b\n", [1.234, 2]),
        ("x;y\n1.234;0,5\n2;1\n", [1234, 2]),
        ("x,k\n1.234,a\n1e-3,b\n", [1.234, 0.001]),
        ("x,k\n12%,a\n7.5 %,b\n", [12, 7.5]),
        ("x,k\n$5,a\n-$2.50,b\n", [5, -2.5]),
        ('x,k\n($12.50),a\n"$1,000.25",b\n', [-12.5, 1000.25]),
        ('\ufeffx,k\n"₹1,23,456.5",a\n₹2,b\n', [123456.5, 2]),
        ("x,k\n1.5-,a\n2.5,b\n", [-1.5, 2.5]),
        ("x,k\n(1),a\n(2),b\n", ["(1)", "(2)"]),
        ('x,k\n"1,2",a\n"1,3",b\n2,a\n', ["1,2", "1,3", "2"]),
        ("x,k\n05.01,a\n17.01,b\n", ["05.01", "17.01"]),
        ('x\ngood; very good\nbad\n"fine, thanks"\n', ["good; very good", "bad", "fine, thanks"]),
        ("x,k\n01234,a\n90210,b\n", ["01234", "90210"]),
        ("x,k\n9007199254740993,a\n1,b\n", ["9007199254740993", "1"]),
        ("x,k\nTRUE,a\nfalse,b\n", [True, False]),
        ("x,k\nNa,a\nnone,b\n", ["Na", "none"]),
        ("x\n1\n2\n", [1, 2]),
        ("x,k\nTotal,5\nb,1\nTotal,2\n", ["Total", "b", "Total"]),
        ("x,k\n" + "2,a\n4,b\nmore,a\n" * 9, ["2", "4", "more"] * 9),
        ('x,k\n"two\nlines",a\n5" nail,b\n"x, ""y""",c\n', ["two\nlines", '5" nail', 'x, "y"']),
    ],
)
def test_values(read, content, expected):
    assert read(content)["x"].tolist() == expected


@pytest.mark.parametrize("content", ["x;k\n1.234;a\n", "x\tk\n1,234\ta\n", 'x,k\n"1,234",a\n'])
def test_an_unclear_decimal_mark_is_not_guessed(read, content):
    with pytest.raises(ValueError, match=r"column 'x'.*decimal="):
        read(content)
    assert {read(content, decimal=mark)["x"][0] for mark in ".,"} == {1.234, 1234}


def test_a_stray_word_is_reported_with_its_row_and_each_remedy_works(read):
    content = "Title\n\nx,k\n1.5,a\n\nabsent,b\n2.5,a\n"
    with pytest.raises(ValueError, match=r"'x' holds numbers, but row 6 has 'absent'.*missing="):
        read(content)
    np.testing.assert_equal(read(content, missing=["absent"])["x"].to_numpy(), [1.5, np.nan, 2.5])
    assert read(content, skip_rows=[6])["x"].tolist() == [1.5, 2.5]
    assert read(content, text="x")["x"].tolist() == ["1.5", "absent", "2.5"]


@pytest.mark.parametrize(
    "content, message",
    [
        ("x,k\n" + "".join(f"{i},a\n-,b\n-,b\n" for i in range(20)), "row 3 has '-'"),
        ('x,k\n1.5,a\n2.5,a\n"3,5",b\n', "row 4 has '3,5'"),
        ("x,k\n1,a\n2,a\n3%,b\n", "row 4 has '3%'"),
        (CLEAN.replace("Ann", "Ann, Jo"), "row 4 has 5 cells where 4"),
        (CLEAN[:-7], "row 4 has 2 cells where 4"),
        ("a,b\n1,x,2\n3,y,4\n", "row 2"),
    ],
)
def test_damage_is_reported_with_its_row(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    "rows", ['"a,1\nb,2\nc,3', '"a,1\nb,2\n"c,3', '"a,1\nb,2\nc",3', '",1\nb,2\n",3']
)
def test_a_stray_quote_swallows_nothing(read, rows):
    with pytest.raises(ValueError, match=r"row 2 has a quotation mark.*quotes=False"):
        read(f"k,x\n{rows}\n")
    assert read(f"k,x\n{rows}\n", quotes=False)["x"].tolist() == [1, 2, 3]


def test_quotes_can_be_trusted(read):
    assert read('k,x\n"a,1\nb",2\n', quotes=True)["k"].tolist() == ["a,1\nb"]


def follow_advice(read, content, pattern, name="table.csv"):
    """Read the file again with the very arguments that the error suggests."""
    with pytest.raises(ValueError, match=pattern) as error:
        read(content, name)
    return read(content, name, **eval(f"dict({re.search(pattern, str(error.value))[1]})"))


@pytest.mark.parametrize(
    "content",
    [
        "5.1,3.5,a\n4.9,3,a\n7,3.2,b\n",
        "ann,31,x\nbob,?,y\ncy,8,x\n",
        "p,x,s\ne,x,y\np,b,y\ne,b,s\n" * 5,
    ],
)
def test_a_first_row_that_is_plainly_data_is_read_as_data(read, content):
    table = read(content)
    assert list(table) == ["column 1", "column 2", "column 3"]
    assert len(table) == content.count("\n")


@pytest.mark.parametrize("content", ["p,x,s\ne,x,y\np,b,s\n", "k,1990,2000\na,5,7\nb,6,1\n"])
def test_a_first_row_that_may_be_data_is_asked_about(read, content):
    assert follow_advice(read, content, "(header_row=0)").shape == (3, 3)
    assert follow_advice(read, content, "(header_row=1)").shape == (2, 3)


def test_a_header_with_a_gap_over_text(read):
    table = read("name,,colour,y\nann,x1,red,no\nbob,x2,blue,yes\n")
    assert (list(table), len(table)) == (["name", "column 2", "colour", "y"], 2)


@pytest.mark.parametrize("picked", ['"1,2"', '"3,1"'])
@pytest.mark.parametrize("separator", ",\t")
def test_one_column_never_rescales_another(read, picked, separator):
    rows = [["picked", "income"], [picked, '"45,000"'], ['"1,3"', '"52,500"'], ["2", "900"]]
    content = "\n".join(map(separator.join, rows))
    table = follow_advice(read, content, r"'income'.*(decimal='\.')")
    assert table["income"].tolist() == [45000, 52500, 900]


@pytest.mark.parametrize(
    "content, mark",
    [
        ("size;income\n1.5;45.125\n1.3;52.575\n", ","),
        ("k;income\na;45,125\nb;52,500\nc;900\n", "."),
        ("k,income\na,45.125\nb,52.500\nc,900\n", ","),
    ],
)
def test_thousands_that_look_like_decimals_are_asked_about(read, content, mark):
    assert follow_advice(read, content, f"(decimal='[{mark}]')")["income"][0] == 45125


@pytest.mark.parametrize("n_rows", [2, 9])
def test_a_header_with_gaps_never_loses_to_a_row_of_text(read, n_rows):
    content = "name,,,y\nann,x,red,no\n" + "".join(f"b{k},x{k},blue,yes\n" for k in range(n_rows))
    table = read(content) if n_rows == 2 else follow_advice(read, content, "(header_row=1) alone")
    assert (list(table), len(table)) == (["name", "column 2", "column 3", "y"], n_rows + 1)


def test_ticked_boxes_may_hold_the_names_of_their_columns(read):
    ticks = ["Bike,,Bus", ",Car,", "Bike,Car,", ",,Bus"] * 4
    table = read("name,Bike,Car,Bus\n" + "".join(f"p{k},{row}\n" for k, row in enumerate(ticks)))
    assert (list(table), len(table)) == (["name", "Bike", "Car", "Bus"], 16)


ANSWERS = "".join(f"{20 + k},{'yes' if k % 3 else 'no'},{'ab'[k % 2]}\n" for k in range(12))
QUESTIONS = "How old are you?,Do you cycle?,Which shop do you use?\n"


@pytest.mark.parametrize(
    "heads",
    [
        "Q1,Q2,Q3\n" + QUESTIONS,
        "Q1,Q2,Q3\n" + QUESTIONS + ",".join(f'"{{""ImportId"":""QID{k}""}}"' for k in "123") + "\n",
        QUESTIONS + "Open-Ended Response,Response,Response\n",
        QUESTIONS + ",Response,Response\n",
    ],
)
def test_a_survey_with_several_header_rows_gets_advice_that_works(read, heads):
    table = follow_advice(read, heads + ANSWERS, r"(header_row=\d, skip_rows=\[.*?\])")
    assert_frame_equal(table, read(QUESTIONS + ANSWERS))


def test_questions_with_no_spaces_are_advised_as_the_names(read):
    content = "Q1,Q2,Q3\n年齢は,自転車に乗りますか,よく使う店は\n" + ANSWERS
    assert (
        follow_advice(read, content, r"(header_row=\d, skip_rows=\[.*?\])").columns[0] == "年齢は"
    )


SALES = "shop,sales,staff\nA,10,2\nB,25,3\nC,5,2\n"


@pytest.mark.parametrize(
    "ending",
    ["Total sales,40,7", "Total,40,7\nAverage,13.33,2.33", "合計,40,", "Average,13.3,2.33"],
)
def test_true_totals_are_left_out(read, ending):
    assert_frame_equal(read(SALES + ending), read(SALES))


@pytest.mark.parametrize("ending", ["Yhteensä,40,7", "Total,40,3", "Total,40,7\nLargest,25,3"])
def test_doubtful_totals_are_asked_about(read, ending):
    assert_frame_equal(follow_advice(read, SALES + ending, r"(skip_rows=\[.*?\])"), read(SALES))
    assert len(follow_advice(read, SALES + ending, "(totals=False)")) == 4 + ending.count("\n")


@pytest.mark.parametrize(
    "content",
    [
        SALES.replace("A,", "Total,40,7\nA,"),
        SALES.replace("C,", "Subtotal,35,5\nC,") + "Subtotal,5,2\nGrand total,40,7",
        SALES.replace("C,", "North total,35,5\nC,") + "South total,5,2",
        SALES.replace("C,", "小計,35,\nC,"),
    ],
)
def test_subtotals_and_a_total_on_top_are_asked_about(read, content):
    assert_frame_equal(follow_advice(read, content, r"(skip_rows=\[.*?\])"), read(SALES))


@pytest.mark.parametrize("notes", ["Source: our books,,", "\n* estimated,,\nPrinted in May,,"])
def test_a_footnote_is_asked_about(read, notes):
    advised = follow_advice(read, SALES + notes, r"footnote.*(skip_rows=\[.*?\])")
    assert_frame_equal(advised, read(SALES))
    assert read(SALES + notes, totals=False)["shop"].iloc[-1] in notes


@pytest.mark.parametrize(
    "content",
    [
        "rating,n\ngood,3\naverage,3\npoor,1\nbad,7\nfine,8\nok,9\nok,2\n",
        "review,stars\nso good,5\nso bad,1\nnot bad,\n",
        SALES.replace("B,25,3", "B,,") + "D,,\n",
        "rating,n\n" + "good,3\naverage,3\npoor,1\naverage,2\naverage,4\n" * 3,
    ],
)
def test_rows_that_only_resemble_footnotes_or_subtotals_are_data(read, content):
    assert len(read(content)) == content.count("\n") - 1


def test_the_marks_that_we_put_between_cells_may_be_in_a_file(read):
    assert_frame_equal(read(CLEAN.replace("Ann", "A\x1fn\x1en")), TABLE)


def test_a_last_review_is_not_dropped_for_its_words(read):
    assert len(read("stars,review\n1,bad\n2,poor\n3,a total waste\n")) == 3
    assert len(follow_advice(read, "stars,k\n1,bad\n5,good\n3,average\n", "(totals=False)")) == 3


def test_a_total_leaves_no_trace_in_the_types(read):
    content = "shop,sales,open\nA,10,TRUE\nB,25,FALSE\n"
    assert_frame_equal(read(content + "Total,35,"), read(content))


def test_a_team_called_total_is_data(read):
    assert len(read("team,wins,red_cards\nShell,4,0\nBP,9,0\nTotal,7,0\n")) == 3


@pytest.mark.parametrize(
    "content, last",
    [
        ("  18.0   8  a\n   9.5  12  b\n", "b"),
        ("18.0 8 a\n9.5 12 b\n", "b"),
        ('18.0   8\t"ford pinto"\n9.5   12\t"vw rabbit"\n', "vw rabbit"),
        ("x     n   town\n18.0  8   Rome\n9.5   12  New York\n", "New York"),
    ],
)
def test_columns_lined_up_with_spaces(read, content, last):
    assert read(content).iloc[-1].tolist() == [9.5, 12, last]


@pytest.mark.parametrize("cell", ["Ann Lee", "room 4", "2024-01-05 12:30"])
def test_one_column_of_words_is_not_cut_at_its_spaces(read, cell):
    assert read("first thing\n" + "".join(f"{cell}{k}\n" for k in range(9))).shape == (9, 1)


@pytest.mark.parametrize(
    "usual, rare, expected",
    [("90210", "01234", "01234"), ("7", "9" * 17, "9" * 17), ("7", " NA ", np.nan)],
)
def test_a_rare_cell_far_down_a_long_file_is_not_missed(read, usual, rare, expected):
    rows = [f"{usual},a"] * 1000
    rows[503] = f"{rare},b"
    np.testing.assert_equal(read("\n".join(["x,k", *rows]))["x"][503], expected)


def test_a_mistyped_path_suggests_the_nearest(read, tmp_path):
    read(CLEAN, "customers.csv")
    with pytest.raises(ValueError, match=r"Did you mean 'customers\.csv'"):
        read_table(tmp_path / "Custmers")


@pytest.mark.parametrize(
    "header, names",
    [
        (",a,b,c", ["column 1", "a", "b", "c"]),
        ("k,a,,c", ["k", "a", "column 3", "c"]),
        ("k,a,a,a", ["k", "a", "a (2)", "a (3)"]),
        ("k,2021,2022,2023", ["k", "2021", "2022", "2023"]),
    ],
)
def test_column_names(read, header, names):
    table = read(f"{header}\nu,1,,3\nv,4,5,7\nw,9,8,1\n")
    assert (list(table), len(table)) == (names, 3)


def test_a_workbook_with_a_title_a_margin_and_a_sheet_of_notes(read):
    body = [
        [None, *row] for row in TABLE.astype(object).where(TABLE.notna(), "NA").to_numpy().tolist()
    ]
    rows = [[], ["Survey"], [], [None, *TABLE], *body]
    assert_frame_equal(read(workbook(Notes=[["a"], ["b"]], Data=rows), "t.XLSX"), TABLE)
    rows[5][3] = "four"
    with pytest.raises(ValueError, match="row 6 has 'four'"):
        read(workbook(Data=rows), "t.xlsx")


def test_the_cell_types_of_a_workbook(read):
    row = [datetime.date(2024, 1, 31), True, 1.234, "007"]
    table = read(workbook(Data=[list("abcd"), row]), "t.xlsx")
    assert table.iloc[0].tolist() == ["2024-01-31", True, 1.234, "007"]


def test_numbers_that_a_workbook_stores_as_text_are_not_guessed(read):
    content = workbook(Data=[["x", "n"], ["1,5", "1.202"], ["2,25", "980"]])
    assert follow_advice(read, content, "(decimal=',')", "t.xlsx").iloc[0].tolist() == [1.5, 1202]


def test_two_tables_in_a_workbook_need_a_choice(read):
    content = workbook(A=[["x", "k"], [1, "a"]], B=[["x", "k"], [2, "b"]])
    for sheet in [None, "C"]:
        with pytest.raises(ValueError, match="sheet='A' or sheet='B'"):
            read(content, "t.xlsx", sheet=sheet)
    assert read(content, "t.xlsx", sheet="B")["x"].tolist() == [2]


@pytest.mark.parametrize(
    "content, name, message",
    [
        (b"", "t.csv", "empty"),
        (b" \n\n", "t.csv", "no table"),
        (b"a,b", "t.csv", "no table"),
        (bytes(range(256)) * 9, "t.csv", "not text"),
        (b"%PDF-1.7\n1 0 obj\n", "t.pdf", "not text"),
        (workbook(A=[["x"], [1]]), "t.csv", "right ending"),
        (CLEAN, "t.xlsx", "not a workbook"),
        (CLEAN, "t.xls", "not a workbook"),
        (workbook(A=[["x"], [1]])[:900], "t.xlsx", "damaged"),
        (workbook(A=[]), "t.xlsx", "no table"),
        ("x," * 30_000 + "\n", "t.csv", "20,000 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_file_with_no_table_is_refused_by_name(read, content, name, message):
    with pytest.raises(ValueError, match=f"^{re.escape(name)}: .*{message}"):
        read(content, name)


def test_a_workbook_with_a_changed_byte_is_refused_or_read_rightly(read):
    content = workbook(Data=[["x", "k"], *([i, "a"] for i in range(500))])
    for position in range(0, len(content), 97):
        damaged = bytearray(content)
        damaged[position] ^= 0x10
        try:
            assert read(bytes(damaged), "t.xlsx")["x"].tolist() == list(range(500))
        except ValueError as error:
            assert str(error).startswith("t.xlsx: ")


def test_a_wrong_path_is_shown_in_full(tmp_path):
    with pytest.raises(ValueError, match=re.escape(f"no file at {tmp_path / 'lost.csv'}")):
        read_table(tmp_path / "lost.csv")
    with pytest.raises(ValueError, match="a folder"):
        read_table(tmp_path)


def test_oversized_files_are_refused(read, tmp_path, monkeypatch):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(ValueError, match="50 MB"):
        read_table(tmp_path / "big.csv")

    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(ValueError, match="XFD1048576"):
        read_table(tmp_path / "far.xlsx")

    monkeypatch.setattr(files, "MAX_UNPACKED_MEGABYTES", 1)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 1_000_001)
    with pytest.raises(ValueError, match="unpacks"):
        read_table(tmp_path / "packed.xlsx")

    monkeypatch.setattr(files, "MAX_CELLS", 15)
    with pytest.raises(ValueError, match="15 cells"):
        read(CLEAN)


def test_the_penguins_survive_a_european_spreadsheet(read):
    penguins = load_penguins()
    assert_frame_equal(read(penguins.to_csv(index=False, sep=";", decimal=",")), penguins)


@given(
    rows=st.lists(
        st.tuples(
            st.from_regex(r'w[a-zé東 ,;\t"\n]{0,8}w', fullmatch=True),
            st.integers(-(10**12), 10**12),
            st.integers(-(10**9), 10**9).map(lambda n: n / 1000),
        ),
        min_size=1,
        max_size=8,
    ),
    style=st.sampled_from([",.", ",,", ";,", ";.", "\t.", "\t,", "|."]),
    thousands=st.booleans(),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.sampled_from(["", "Results of 2024\n\n"]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8-sig", "utf-16", "utf-32"]),
)
def test_what_is_written_is_read_back_or_refused(
    tmp_path_factory, rows, style, thousands, quoting, title, line_end, encoding
):
    marks = str.maketrans(".,", ",." if style[1] == "," else ".,")
    # With no telling number, 1.234 in a file of commas is by convention about one.
    rows = [("first", 1, 0.25), *rows]
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", encoding=encoding, newline="") as file:
        file.write(title)
        writer = csv.writer(file, delimiter=style[0], lineterminator=line_end, quoting=quoting)
        writer.writerow(["text", "n", "x"])
        for text, *numbers in rows:
            writer.writerow([text, *(format(n, "," * thousands).translate(marks) for n in numbers)])
    try:
        table = read_table(path)
    except ValueError as error:
        assert re.search("decimal=|quotes=", str(error))
        table = read_table(path, decimal=style[1], quotes=True)
    assert list(table) == ["text", "n", "x"]
    assert list(table.itertuples(index=False, name=None)) == rows


@pytest.mark.filterwarnings("ignore:The file does not name its encoding")
@given(content=st.binary(max_size=60) | st.text('a1.,;"\n\r\t ?-e', max_size=40).map(str.encode))
def test_any_bytes_give_a_table_or_a_value_error(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(content)
    try:
        assert not read_table(path).empty
    except ValueError as error:
        assert str(error).startswith("any.csv: ")


def test_a_dated_row_is_data_whatever_it_is_called(read):
    content = "d,k,a,b\n2024-01-01,low,1,2\n2024-01-02,high,5,6\n2024-01-03,average,3,4\n"
    assert len(read(content)) == 3


def test_a_shop_called_total_far_above_does_not_hide_the_total(read):
    assert len(read("shop,a,b\nTotal Wine,1,2\n" + "B,3,4\n" * 200 + "Total,601,802\n")) == 201


@pytest.mark.parametrize("content", [b"%PDF-1.4\n1 0 obj\n2 0 obj\n", b"PK\3\4a,b\n1,2\n3,4\n"])
def test_naming_an_encoding_makes_no_table_of_other_files(read, content):
    with pytest.raises(ValueError, match="this is not text"):
        read(content, encoding="latin-1")
