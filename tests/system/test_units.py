"""Every unit and constant against Pint."""

import math
import random

import pint
import pytest
from support import ROOT, Stdio, text_of

UNITS = pint.UnitRegistry()
BASES = {"meter": "m", "kilogram": "kg", "second": "s", "ampere": "A", "kelvin": "K", "mole": "mol", "candela": "cd"}
BASES |= {"radian": "rad", "bit": "bit", "count": "1"}
# What Pint calls the rows that it knows by no name of ours, or takes for something else.
IN_PINT = {
    "wk": "week",
    "decade": "10 year",
    "fathom": "6 ft",  # Pint's are those of the survey foot.
    "furlong": "660 ft",
    "acre": "4840 yd**2",
    "pc": "648000/pi au",  # As the IAU has it. Pint takes a tangent.
    "bbl": "oil_barrel",
    "Torr": "torr",
    "Myr": "1e6 year",
    "Gyr": "1e9 year",
    "sqft": "ft**2",
    "US_gal": "US_liquid_gallon",
    "imp_gal": "imperial_gallon",
    "mpg": "mile/gallon",
    "gpm": "gallon/minute",
    "cfm": "ft**3/minute",
    "psf": "lbf/ft**2",
    "Nm": "N*m",
    "Cal": "kcal",
    "Btu": "Btu_it",
    "therm": "1e5 Btu_it",
    "gauss": "1e-4 T",
    "G": "gravitational_constant",
    "debye": "1e-21 C*m**2/s/speed_of_light",
    "b": "bit",
    "KB": "kB",
    "Kbps": "kbit/s",
    "bps": "bit/s",
    "gon": "grade",
    "ozt": "troy_ounce",
    "st": "stone",
    "mcg": "microgram",
    "rev": "turn",
    "ppb": "1e-3 ppm",
    "muon_mass": "105.6583755 MeV/c**2",
    "deuteron_mass": "2.013553212544 Da",
    "alpha_particle_mass": "4.001506179129 Da",
    "compton_wavelength": "planck_constant/(m_e*c)",
    "M_sun": "1.3271244e20 m**3/s**2/gravitational_constant",
    "M_earth": "3.986004e14 m**3/s**2/gravitational_constant",
}


def rows():
    for line in (ROOT / "src/math/syntax/units.words").read_text().splitlines():
        if line and not line.startswith("#"):
            symbols, words, _, traits = (line.split("|") + [""])[:4]
            yield symbols.split() + words.split(), traits.split()


def number_in(server, expr):
    """The number, and half a unit in its last place."""
    result = server.call("compute", expr=expr)
    assert not result.get("isError"), f"{expr}: {text_of(result)}"
    numeral = result["structuredContent"]["result"]
    mantissa, _, exponent = numeral.partition("e")
    is_rounded = "measured constants" in text_of(result)
    return float(numeral), 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2])) * is_rounded


def in_bases(quantity):
    based = quantity.to_base_units()
    return based.magnitude, "*".join(f"{BASES[name]}^({power})" for name, power in based.unit_items()) or "1"


@pytest.fixture(scope="module")
def server():
    with Stdio() as started:
        yield started


def test_every_name_has_the_size_that_pint_gives_it(server):
    for names, traits in rows():
        if "origin" in traits or any(trait.startswith("from=zero") for trait in traits):
            continue
        size, bases = in_bases(UNITS.Quantity(1) * UNITS.parse_expression(IN_PINT.get(names[0], names[0])))
        for name in names:
            ours, last_place = number_in(server, f"convert({name}, {bases})/({bases})")
            assert ours == pytest.approx(size, rel=1e-9 if last_place else 1e-13, abs=last_place), name


def test_prefixes_scale_as_in_pint(server):
    metric = "q r y z a f p n u m c d da h k M G T P E Z Y R Q".split()
    for name in [prefix + "W" for prefix in metric] + [prefix + "B" for prefix in ["k", "Ki", "Mi", "Gi", "Ti", "Pi"]]:
        ours, _ = number_in(server, f"convert(1 {name}, {name[-1]})/{name[-1]}")
        assert ours == pytest.approx(UNITS.Quantity(1, name).m_as(name[-1]), rel=1e-13, abs=0), name


def test_random_products_and_temperatures_convert_as_in_pint(server):
    chance = random.Random(1)
    families = ["mm inch mile nmi", "g lb slug tonne", "ms min hour day", "J eV kWh cal", "Pa psi atm mmHg", "mA kA"]
    for _ in range(150):
        powers = {family: chance.choice([-2, -1, 1, 2]) for family in chance.sample(families, 3)}
        given, wanted = ("*".join(f"{chance.choice(f.split())}**({p})" for f, p in powers.items()) for _ in range(2))
        number = round(chance.uniform(1, 999), 2)
        ours, _ = number_in(server, f"convert({number} {given}, {wanted})/({wanted})")
        assert math.isclose(ours, UNITS.Quantity(number, given).m_as(wanted), rel_tol=1e-12), (given, wanted)
    for _ in range(50):
        given, wanted = chance.sample(["K", "degC", "degF", "degR"], 2)
        number = round(chance.uniform(0, 900), 1)
        ours, _ = number_in(server, f"({number} {given} to {wanted})/{wanted}")
        assert math.isclose(ours, UNITS.Quantity(number, given).m_as(wanted), abs_tol=1e-9), (given, wanted)


@pytest.mark.parametrize(
    ("expr", "words"),
    [
        ("1 gallon to L", "US one"),
        ("1 ton to kg", "short"),
        ("1 cal to J", "thermochemical"),
        ("5 km + 300 m", "convert("),
        ("9.8 m/s^2", "convert("),
        ("convert(3 N, kg)", "kg*m/s^2, and kg is in kg"),
        ("100 F to C", "degC and degF"),
        ("1 kwh to J", "'kWh'"),
    ],
)
def test_a_reply_says_what_was_taken_or_what_to_write(server, expr, words):
    assert words in text_of(server.call("compute", expr=expr))


def test_a_quantity_may_come_from_vars(server):
    assert server.compute("convert(T, degF)", vars={"T": "0 degC"}) == "32*degF"
    assert server.compute("convert(m*a, N)", vars={"m": "5 kg", "a": "2 m/s^2"}) == "10*N"
