"""The words for the general kinds of mistake. Each states what we saw, and asks about the cause."""

import re

from nbhelpers.checker.kinds import Mistake
from nbhelpers.checker.running import Outcome

# By the mistake's name. Where one name has several messages, a colon and a word tell them apart.
# `slip` joins the lines of each.
SAYS = {
    # The call
    "not-a-function": """That is not a function. Give `check` the function itself, with no brackets
        after its name: `check("{0}", {0})`. We call it on inputs of our own.""",
    "wrong-signature": "We cannot call your function. Start it `{}`",
    "wrong-default": """Your function is right when we give every argument, so look at its default
        values. Start it `{}`""",
    "exception": "Your code stopped with an error. {}",
    "too-large": "Your result is far too large: it has over a million items. Where does it grow?",
    "never-finishes: memory": """Your code used far more memory than this input needs, so we stopped
        it. Does something grow in a loop that never ends, or is an array much larger than you
        meant?""",
    "never-finishes: time": """Your code took far longer than this input needs, so we stopped it. Is
        there a loop that never ends, or a number that grows huge?""",
    "changes-between-calls": """We gave your function the same input twice, and got two different
        results. Does it use random numbers without a seed, such as `random_state`? Or does it use
        something left over from an earlier call, such as a variable outside the function?""",
    "unfilled": """Your result holds huge numbers that change from call to call. Do you start from
        `np.empty`, and then miss some of its entries, or add to them with `+=`?""",
    "changed-in-place": """Your function changes `{0}`, so whoever calls it loses their data. Do you
        assign to its items, or use an operator such as `-=` or `*=`, or a method such as `.sort` or
        `.pop`? `other = {0}` does not make a copy, and `{0}.{1}()` does.""",
    "loops: anything": "The values are right. Now get them without any loop.",
    "loops: samples": "The values are right. Now get them without a loop over the samples.",
    # What comes back
    "printed-not-returned": """Your function prints, and gives back nothing. `print` shows a value
        to you. `return` hands it to the code that called the function.""",
    "nothing-returned": """Your function gave back nothing for this input. Does it reach a `return`,
        and does what follows that `return` have a value?""",
    "wrong-type": "We expected {}, and got {}.",
    "wrong-keys": "Your dict should have the keys {}.",
    "transposed": "The values are right, but the axes are in another order. We want shape {}.",
    "wrong-shape": "Your result has shape {}, and we expected shape {}.",
    "wrong-shape: many": "Your result has shape {}, and we expected a single value.",
    "wrong-shape: one": """Your result is a single value, and we expected shape {}. Do you return
        only one item, or use `sum`, `argmax` or the like with no `axis`?""",
    # The values
    "not-finite": """Your result holds `nan` (not a number) or `inf` (infinity) where we expected an
        ordinary number. Is there a division by 0, a mean of no items, a log of 0, a log or root of
        a negative number, a huge `exp`, or a `nan` in the input?""",
    "wrong-sign": """The size is right and the sign is not. Is a minus missing or extra, or a
        subtraction the wrong way round?""",
    "percent": "That is 100 times the right result. Is it in per cent?",
    "complement": """That is 1 minus the right result. Did you work out the opposite of what was
        asked?""",
    "upside-down": "That is 1 divided by the right result. Is a fraction upside down?",
    "log-not-wanted": """That is the log of the right result. Is there a log too many, or an `exp`
        missing?""",
    "log-missing": """The log of your result is the right result. Is a log missing, or is there an
        `exp` too many?""",
    "reversed": "The right values are there, in the opposite order.",
    "off-by-one: high": """Each result is 1 too high. Is there an extra 1, or a count or a total
        that starts at 1?""",
    "off-by-one: low": """Each result is 1 too low. Is a 1 missing, or is something left out of a
        count?""",
    "squared": "That is the square of the right result. Is a square root missing?",
    "square-root": "That is the square root of the right result. Is there a root too many?",
    "constant-result": """Your function gave only {value:.4g}, for every input that we tried. Print
        each step: where does it first appear?""",
    "rounded": "That is close, but not close enough. Are digits lost, or is a number slightly off?",
    "truncated": """The part after the decimal point is missing. Do you use `//` or `int`, or store
        fractions in an array of whole numbers?""",
    "constant-factor": """Every value is {factor:.4g} times what it should be. Is a constant
        missing, extra or misplaced?""",
    "constant-offset": """Every value is off by the same amount, {offset:+.4g}. Is a starting value
        wrong, or a term missing or extra?""",
    "wrong-scale": """Your values are the right ones, all multiplied by one number that depends on
        the input. Is a division missing, or do you divide by the wrong thing?""",
    "wrong-shift": """Your values are all off by one amount, which depends on the input. Is a term
        missing or extra?""",
    # The arguments
    "input-returned": """Your function gives back the values of `{}`, unchanged. Do you work out a
        new value, and is that the one that you return?""",
    "arguments-swapped": """Your result is what we get when `{}` and `{}` change places. Is each one
        used where it belongs?""",
    "first-skipped": """Your result is what we get without the first item, `{first}`. Does a loop or
        a slice start at 1? Counting starts at 0.""",
    "last-skipped": """Your result is what we get without the last item, `{last}`. Does a loop or a
        slice stop too soon? `range(n)` already stops before n.""",
    "first-only": """Your result is what we get from `{first}` alone. Is `return` inside a loop, or
        is an index always 0?""",
    "last-only": """Your result is what we get from `{last}` alone. Does each turn of a loop replace
        the result of the turn before? Or is a line after the loop that should be inside it?""",
    "sum-or-mean: sum": """That is the right result times `{}`. Is a division missing, as in a sum
        for a mean?""",
    "sum-or-mean: mean": """That is the right result divided by `{}`. Is a division extra, as in a
        mean for a sum?""",
    "parameter-ignored": """Your result stayed the same each time that we changed the value of `{}`,
        and it should have changed. Do you use its values? Do they cancel out, get lost on the way,
        or go into a test that always has the same answer?""",
    # A typed answer
    "not-a-choice": 'Give one letter, in quotes, such as `"a"`.',
    "wrong-type: tuple": "Give a tuple of whole numbers: in brackets, with commas.",
    "wrong-axes": "The right answer has a different number of entries.",
    "wrong-length": "The number of entries is right. Look again at entry {}, counting from 0.",
    # A whole classifier
    "not-a-class": 'Give us the class itself, with no brackets after its name: `check("{}", {})`.',
    "method-missing": "Write `{}` next: we find no method of that name with code in it.",
    "nothing-returned: class": "`{}` gave back nothing. Does it end with `return` and the result?",
    "self-not-returned": """`fit` runs, but it does not give back the object, so
        `model.fit(X, y).predict(X_new)` cannot work. Is its last line `return self`, outside any
        loop?""",
    "wrong-shape: class": """`predict_proba` must return numbers in a table of shape (samples,
        classes): one row for each row of `X_new`, and one column for each class.""",
    "not-probabilities": """Each row must hold numbers from 0 to 1 that add up to 1, and at least
        one of yours does not. If you see `nan`: is there a 0 / 0, or an `np.exp` of a very large or
        very negative number?""",
    "wrong-values": """Each row adds up to 1, but the numbers are not the expected ones. Work out
        one row by hand. Is the slip in the tables that `fit` stores, or in how `predict_proba` adds
        up their entries?""",
    "wrong-labels": """The columns of `predict_proba` must follow the sorted labels, and `predict`
        must return one label for each row: that of the column with the highest probability.""",
    "many-features": """Your class is right with a few features, and not with hundreds. Does a long
        product, or an `np.exp`, give 0 or infinity? Or do you add a tiny number to avoid that,
        which changes the result?""",
    "remembers": """The result depends on a call of `fit` with other data. Does `fit` make all its
        tables new each time, and store them on `self`?""",
    "unsteady": """We made two objects, gave them the same data, and got different results. Do you
        add to a list or an array that is made outside `fit`, or read from `np.empty`?""",
    "changed-in-place: class": """Your class changes an array that it was given, so the caller's
        data is lost. `-=` and assigning to an item both write into the original. Make a new
        array.""",
}

# What an error means, by a pattern in its type and text. The first match is used.
ERROR_ADVICE = {
    "^NameError": "Python does not know that name. Is it misspelt, or from a cell not yet run?",
    "^UnboundLocalError": "A variable is used before it has a value. Where should it get one?",
    "NoneType": """Something here is `None`. Is it a starting value, or the result of a call that
        returns nothing, such as `.append`, `.sort` or a function with no `return`?""",
    "^AttributeError": "That object has nothing of that name. Is it misspelt, or of another type?",
    "is ambiguous": """Python needed one True or False, and got an array. Is an array used with
        `if`, `and`, `or`, `not`, `in`, Python's own `bool`, `any`, `all`, `min` or `max`, or a
        chain such as `a < x < b`? Or are brackets missing? To join masks, write
        `(a < x) & (x < b)`. For a table's largest number, write `X.max()`.""",
    r"'axis'.* (min|max|sum)\(|: (min|max|sum|any|all)\(\) .*('axis'|no keyword)": """Python's own
        `min`, `max`, `sum`, `any` and `all` take no `axis`. Did you mean NumPy's, such as
        `np.min`?""",
    "keyword argument": "That function takes no argument of that name. Which names does it take?",
    "bitwise_(and|or)|for [&|]:": "`&` and `|` join masks. Is each side a comparison in brackets?",
    "inhomogeneous": "These items have different lengths or shapes, so they cannot make one array.",
    "only integer scalar arrays": """An array was given where one whole number is needed. Is it
        given to `range`, or as a length or an `axis`, or as an index into a list? Only a NumPy
        array takes an array as its index.""",
    "convert string to float|invalid literal": "Text was put where only numbers fit.",
    "boolean index did not match": "A mask must be as long as the axis that it picks from.",
    "too many indices|index to scalar": "There are more indices than axes. Print the shape.",
    "converted to Python scalars|array element with a sequence": """An array was given where only
        one number fits. Is it passed to `int`, `float` or a `math` function, or stored in one place
        of another array?""",
    "be broadcast|not broadcast|broadcast shape|must match the size": """Two shapes do not fit
        together. Print the shape of each array on that line. Which axes did you mean to match?""",
    "Cannot cast ufunc": """An array of whole numbers cannot hold fractions. Does `/=`, `*=` or `+=`
        write into one? `a = a / b` makes a new array.""",
    "could not infer output dtype": "PyTorch needs floats here. Would `.float()` help?",
    "inconsistent numbers of samples|y should be a 1d array": """These samples and labels do not go
        together. Is each name the part that you think? A split gives both parts of `X` first, and
        then both parts of `y`.""",
    "too deep": "This function takes only a 1-D array. What shape does yours have?",
    r"bitwise_xor|for \^": "In Python `^` is not a power. Did you mean `**`?",
    "NotFittedError": "This object has learnt nothing yet. Was `fit` called on it first?",
    "AxisError|Dimension out": "No axis has that number. The first is 0. Print the shape.",
    "^IndexError": """An index does not fit. Counting starts at 0. Is each index a whole number, on
        the axis that you meant, and less than the length of that axis?""",
    "^KeyError": "That key is not there. Is it misspelt, or used before it is stored?",
    "interpreted as an integer|indices must be": "A whole number is needed here. What is given?",
    "is not callable": """Round brackets call a function. This is not one. Is `[ ]` or `*` meant? Or
        does a variable have the name of a function, such as `sum`?""",
    "not iterable|not subscriptable|has no len": """This value is used as if it held items, and it
        does not. What is it, when you print it?""",
    "multiply sequence|operand.*'list'|concatenate list": """A list does not do arithmetic item by
        item. Should it be an array?""",
    "cannot reshape": "The new shape must hold exactly as many items as the array. Does it?",
    "^ZeroDivisionError": "Something that you divide by is 0 for this input.",
    "^RecursionError": "The calls go too deep. Does the function call itself without end?",
}

ERROR_ADVICE_IN_A_CLASS = ERROR_ADVICE | {
    "^NameError": """Python does not know that name. Is it misspelt, or is `self.` missing before
        it? Or is it from a cell not yet run?""",
    "^AttributeError": """An object was asked for a name that it does not have. Is the name
        misspelt, or the object of another type, such as a list? If the name comes after `self.`,
        has `fit` or `__init__` stored it there?""",
}


def slip(key: str, *details: object, then: str = "", **named: object) -> Mistake:
    """A general mistake, with the details filled into its message, and `then` after it."""
    says = f"{SAYS[key].format(*details, **named).rstrip()} {then}".rstrip()
    return Mistake(key.partition(":")[0], re.sub(r"\n +", " ", says))


def of_error(outcome: Outcome, advice: dict[str, str] = ERROR_ADVICE, then: str = "") -> Mistake:
    if outcome.stopped:
        return slip(outcome.stopped)
    text = outcome.error_text()
    found = next((says for pattern, says in advice.items() if re.search(pattern, text)), "")
    return slip("exception", found, then=then)
