"""Menus for the order parser's tests, and a one-line way to write an order."""

from goodfellow.kiosk.order.menu import Choice, Item, Menu, OptionGroup


def group(name, choices, *, required=False, many=False):
    """A choice that ends in ! is sold out."""
    listed = tuple(Choice(name=one.rstrip("!"), sold_out=one.endswith("!")) for one in choices.split(", "))
    return OptionGroup(name=name, required=required, many=many, choices=listed)


def shelf(category, names, *options, complete=True):
    return tuple(
        Item(
            name=name.rstrip("!"),
            sold_out=name.endswith("!"),
            category=category,
            options=options,
            options_complete=complete,
        )
        for name in names.split(", ")
    )


def seen(names, *options, category=""):
    """A menu as a kiosk shows it, with options still to be found."""
    return Menu(items=shelf(category, names, *options, complete=False))


def written(order):
    """Such as "2 Latte [Iced, Large]; 1 Scone @out", or "?topic" for the first question."""
    for wish in order.wishes:
        if wish.question:
            return f"?{wish.question.topic}"
    lines = [
        f"{wish.quantity} {wish.item.name}" + (f" [{', '.join(sorted(wish.options))}]" if wish.options else "")
        for wish in order.wishes
    ]
    return "; ".join(sorted(lines)) + (f" @{order.dine}" if order.dine else "")


_ONDO = group("온도", "HOT, ICE", required=True)
_SIZE = group("사이즈", "레귤러, 라지")
_EXTRA = group("추가", "샷 추가, 휘핑크림, 바닐라 시럽, 헤이즐넛 시럽", many=True)
_MILK = group("우유 변경", "두유, 오트밀크")
_ICE = group("얼음", "적게, 보통, 많이")
_SET = group("구성", "단품, 세트, 라지 세트")
_SIDE = group("사이드", "감자튀김, 치즈스틱, 코울슬로")
_DRINK = group("음료", "콜라, 제로콜라, 사이다, 아이스티(R), 아이스티(L)")
_TOPPING = group("토핑", "치즈 추가, 베이컨 추가, 패티 추가, 양파 빼기, 피클 빼기, 토마토 빼기", many=True)
_CUP = group("Size", "Small (8oz), Medium (12oz), Large (16oz)")
_DAIRY = group("Milk", "Whole Milk, Skim Milk, Oat Milk, Almond Milk, Soy Milk!")
_ADD_INS = group("Extras", "Extra Shot, Vanilla Syrup, Caramel Syrup, Whipped Cream, Decaf", many=True)
_PIZZA = (
    group("Size", "Small, Medium, Large", required=True),
    group("Crust", "Thin Crust, Stuffed Crust, Gluten Free"),
    group("Toppings", "Extra Cheese, Mushrooms, Black Olives, Onions, Jalapeños, Pineapple, Ham, Bacon", many=True),
)
_FIXINGS = group("Customize", "Add Bacon, Add Cheese, Add Avocado, No Onion, No Pickles, No Tomato, No Mayo", many=True)

MENUS = {
    "cafe": Menu(
        items=shelf(
            "커피",
            "아메리카노, 카페라떼, 바닐라라떼, 카푸치노, 카라멜마끼아또, 카페모카, 돌체라떼",
            _ONDO,
            _SIZE,
            _EXTRA,
            _MILK,
            _ICE,
        )
        + shelf("커피", "콜드브루", _SIZE, _ICE)
        + shelf("논커피", "녹차라떼, 초코라떼, 고구마라떼, 밀크티", _ONDO, _SIZE)
        + shelf("티", "캐모마일, 페퍼민트, 유자차, 얼그레이", _ONDO)
        + shelf("에이드", "자몽에이드, 레몬에이드, 청포도에이드!, 딸기스무디, 망고스무디, 복숭아 아이스티", _SIZE)
        + shelf("디저트", "치즈케이크, 초코케이크, 티라미수, 크로플, 플레인 베이글, 블루베리 머핀, 소금빵")
    ),
    "burger": Menu(
        items=shelf(
            "버거",
            "불고기버거, 한우불고기버거, 치즈버거, 더블치즈버거, 새우버거, "
            "와퍼, 치즈와퍼, 와퍼주니어, 1955버거, 핫크리스피버거",
            _SET,
            _SIDE,
            _DRINK,
            _TOPPING,
        )
        + shelf("사이드", "감자튀김", group("사이즈", "S, M, L"))
        + shelf("사이드", "치즈스틱, 어니언링, 치킨너겟 4조각, 치킨너겟 10조각, 코울슬로, 소프트콘")
        + shelf("음료", "콜라, 제로콜라, 사이다", group("사이즈", "M, L"), group("", "얼음 빼기"))
        + shelf("음료", "오렌지주스, 생수, 밀크쉐이크")
    ),
    "bunsik": Menu(
        items=shelf(
            "김밥", "김밥, 참치김밥, 치즈김밥, 소고기김밥, 꼬마김밥", group("빼기", "오이, 단무지, 당근", many=True)
        )
        + shelf(
            "분식",
            "떡볶이, 로제떡볶이, 라볶이",
            group("맵기", "순한맛, 보통맛, 매운맛"),
            group("사리", "치즈 추가, 라면사리, 계란 추가", many=True),
        )
        + shelf(
            "면",
            "라면, 치즈라면, 만두라면, 우동, 쫄면, 물냉면, 비빔냉면",
            group("양", "보통, 곱빼기"),
            group("추가", "계란, 떡, 치즈", many=True),
        )
        + shelf("식사", "김치볶음밥, 제육덮밥, 돈까스, 치즈돈까스, 김치찌개, 된장찌개, 순두부찌개, 비빔밥, 공기밥")
        + shelf("분식", "순대, 어묵, 모둠튀김, 고기만두, 김치만두")
        + shelf("음료", "콜라, 사이다, 쿨피스")
    ),
    "tagged": Menu(
        items=shelf("커피", "(HOT)아메리카노, (ICE)아메리카노, hot_카페라떼, ice_카페라떼, 에스프레소")
        + shelf("커피(HOT)", "카푸치노, 바닐라라떼")
        + shelf("커피(ICE)", "카푸치노, 바닐라라떼")
        + shelf("음료", "콜라(R), 콜라(L), NEW 딸기라떼, 자몽에이드 Grapefruit Ade, 핫초코, 아이스초코, 비타500")
        + shelf("버거", "리아새우, 리아새우 세트, 데리버거, 데리버거 세트, 불고기버기, [BEST] 모짜렐라 인 더 버거")
    ),
    "coffee": Menu(
        items=shelf(
            "Coffee",
            "Latte, Cappuccino, Americano, Flat White, Mocha, Caramel Macchiato, Chai Latte",
            group("Temperature", "Hot, Iced"),
            _CUP,
            _DAIRY,
            _ADD_INS,
        )
        + shelf("Coffee", "Espresso, Drip Coffee, Cold Brew, Hot Chocolate", _CUP, _ADD_INS)
        + shelf("Tea", "Green Tea, Earl Grey, Iced Tea", _CUP)
        + shelf(
            "Bakery",
            "Butter Croissant, Almond Croissant, Blueberry Muffin, Chocolate Chip Cookie, "
            "Banana Bread, New York Cheesecake, Coffee Cake, Cinnamon Roll!",
        )
        + shelf("Bakery", "Bagel", group("", "Toasted, Cream Cheese, Butter", many=True))
    ),
    "pizza": Menu(
        items=shelf(
            "Pizza",
            "Margherita, Pepperoni Pizza, Hawaiian Pizza, BBQ Chicken Pizza, "
            "Four Cheese Pizza, Meat Lover's Pizza, Veggie Supreme",
            *_PIZZA,
        )
        + shelf("Sides", "Garlic Bread, Caesar Salad, Mozzarella Sticks")
        + shelf("Sides", "Buffalo Wings", group("Count", "6 pc, 12 pc"), group("Dip", "Ranch, Blue Cheese"))
        + shelf("Drinks", "Coke, Diet Coke, Sprite, 7UP, Dr. Pepper", group("Size", "Can, 2 Liter"))
    ),
    "diner": Menu(
        items=shelf(
            "Burgers",
            "Hamburger, Cheeseburger, Double Cheeseburger, Veggie Burger, "
            "Chicken Sandwich, Spicy Chicken Sandwich, BLT",
            _FIXINGS,
            group("Meal", "Make it a meal"),
        )
        + shelf(
            "Plates", "Fish & Chips, Mac and Cheese, Hot Dog, Pancakes, French Toast, Two Egg Breakfast, Club Sandwich"
        )
        + shelf("Plates", "Ribeye Steak", group("Cooked", "Rare, Medium Rare, Medium, Well Done", required=True))
        + shelf("Sides", "French Fries, Sweet Potato Fries, Onion Rings", group("Size", "Regular, Large"))
        + shelf("Sides", "Chicken Nuggets (6 pc), Chicken Nuggets (10 pc), Side Salad, Apple Pie")
        + shelf("Shakes", "Vanilla, Chocolate, Strawberry")
        + shelf(
            "Drinks",
            "Coca-Cola, Coke Zero, Lemonade, Root Beer, Orange Juice, Coffee",
            group("Size", "Small, Medium, Large"),
            group("Ice", "No Ice, Light Ice"),
        )
    ),
}
