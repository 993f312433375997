"""Menus for the order parser's tests, and a one-line way to write an order."""

import re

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


def in_order(result):
    """As `written` would sort it."""
    lines, at, dine = result.partition(" @")
    sorted_options = re.sub(r"\[([^\]]*)\](?=;|$)", lambda found: f"[{', '.join(sorted(found[1].split(', ')))}]", lines)
    return "; ".join(sorted(sorted_options.split("; "))) + at + dine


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
_SUB = (
    group("Size", "6 inch, Footlong", required=True),
    group("Bread", "Italian, Wheat, Italian Herbs & Cheese, Flatbread"),
    group("Cheese", "American, Provolone, Swiss, Pepper Jack"),
    group("Veggies", "Lettuce, Tomatoes, Red Onions, Green Peppers, Banana Peppers, Cucumbers, Pickles", many=True),
    group("Sauces", "Mayo, Honey Mustard, Chipotle Southwest, Oil & Vinegar", many=True),
    group("Extras", "Toasted, Double Meat, Extra Cheese, Bacon", many=True),
)
_FILLING = (
    group("Protein", "Chicken, Steak, Carnitas, Barbacoa, Veggie", required=True),
    group("Rice", "White Rice, Brown Rice, No Rice"),
    group("Beans", "Black Beans, Pinto Beans, No Beans"),
    group("Salsa", "Mild Salsa, Medium Salsa, Hot Salsa"),
    group("Toppings", "Guacamole, Sour Cream, Cheese, Fajita Veggies, Lettuce, Pico de Gallo", many=True),
)

MENUS = {
    "espresso_bar": Menu(
        items=shelf(
            "",
            "Espresso, Flat White, Cortado, Cold Brew, Iced Latte",
            group("Size", "Small, Large, 10 oz"),
            group("Beans", "Light Roast, Dark Roast"),
            group("Shots", "Single Shot, Double Shot, Triple Shot"),
            group("Milk", "Oat Milk, Whole Milk"),
            group("Honey", "Honey, Lots of Honey, Plenty of Honey"),
        )
        + shelf("", "Scone")
    ),
    "salad": Menu(
        items=shelf(
            "샐러드",
            "콥 샐러드, 시저 치킨 샐러드, 연어 샐러드, 리코타 치즈 샐러드, 우삼겹 웜볼, 연어 포케",
            group("드레싱", "오리엔탈, 발사믹, 시저, 크리미 칠리, 드레싱 없음", required=True),
            group("토핑 추가", "아보카도, 에그, 닭가슴살, 베이컨, 올리브", many=True),
            group("베이스", "채소, 현미밥, 메밀면"),
        )
        + shelf("수프", "양송이 수프, 단호박 수프")
    ),
    "boba": Menu(
        items=shelf(
            "Milk Tea",
            "Classic Milk Tea, Taro Milk Tea, Brown Sugar Milk Tea, Thai Tea, Mango Green Tea",
            group("Size", "Regular, Large"),
            group("Sugar", "0%, 25%, 50%, 75%, 100%"),
            group("Ice", "No Ice, Less Ice, Regular Ice"),
            group("Toppings", "Pearls, Grass Jelly, Pudding, Cheese Foam", many=True),
        )
        + shelf("Snacks", "Popcorn Chicken, Egg Waffle")
    ),
    "deli": Menu(
        items=shelf(
            "",
            "sandwich",
            group(
                "base",
                "chicken teriyaki, roast beef, cold cut combo, spicy italian, black forest ham, "
                "chicken and bacon ranch",
            ),
            group("size", "six inch, footlong"),
            group(
                "topping",
                "lettuce, extra lettuce, light lettuce, spinach, black olives, extra black olives, jalapenos, "
                "mayonnaise, light mayonnaise, extra mayonnaise, sweet onion sauce, "
                "cheddar, extra cheddar, salt and pepper",
                many=True,
            ),
        )
        + shelf(
            "",
            "tacos",
            group("filling", "chicken, steak, sofritas"),
            group("topping", "corn salsa, queso, rice", many=True),
        )
        + shelf("", "potato chips, white chip macadamia cookie")
        + shelf("", "vitamin water, fountain drink, low fat milk", group("size", "small, medium, large"))
    ),
    "chinese": Menu(
        items=shelf("면류", "짜장면, 간짜장, 쟁반짜장, 짬뽕, 삼선짬뽕, 차돌짬뽕, 울면", group("양", "보통, 곱빼기"))
        + shelf("밥류", "볶음밥, 새우볶음밥, 잡채밥, 마파두부밥, 짬뽕밥, 공기밥")
        + shelf(
            "요리", "탕수육, 깐풍기, 양장피", group("크기", "소, 중, 대", required=True), group("소스", "부먹, 찍먹")
        )
        + shelf("요리", "군만두, 물만두, 멘보샤 6개")
        + shelf("음료", "콜라, 사이다, 소주, 칭따오")
    ),
    "chicken": Menu(
        items=shelf(
            "치킨",
            "후라이드치킨, 양념치킨, 간장치킨, 반반치킨, 파닭, 허니콤보, 마늘치킨!",
            group("뼈", "뼈, 순살"),
            group("맵기", "순한맛, 매운맛"),
            group("추가", "치킨무 추가, 양념소스 추가, 머스타드 추가", many=True),
        )
        + shelf("사이드", "치즈볼 5개, 감자튀김, 떡볶이, 닭똥집튀김")
        + shelf("음료", "콜라 500ml, 콜라 1.25L, 사이다, 생맥주 500cc, 생맥주 1000cc")
    ),
    "cinema": Menu(
        items=shelf("팝콘", "고소팝콘, 달콤팝콘, 더블치즈팝콘, 바질어니언팝콘", group("사이즈", "M, L", required=True))
        + shelf("콤보", "커플콤보, 더블콤보, 패밀리콤보")
        + shelf("스낵", "칠리치즈나쵸, 플레인핫도그, 칠리치즈핫도그, 버터구이오징어, 츄러스")
        + shelf(
            "음료", "코카콜라, 코카콜라 제로, 스프라이트, 환타 오렌지", group("사이즈", "M, L"), group("", "얼음 없이")
        )
        + shelf("음료", "생수, 아이스티")
    ),
    "bakery": Menu(
        items=shelf(
            "빵", "단팥빵, 소보로빵, 슈크림빵, 우유식빵, 밤식빵, 꽈배기, 찹쌀도넛, 마늘바게트, 소시지빵, 앙버터"
        )
        + shelf("케이크", "생크림케이크 1호, 생크림케이크 2호, 고구마케이크, 롤케이크", group("초", "초 필요, 초 없음"))
        + shelf("음료", "흰우유, 딸기우유, 초코우유")
        + shelf("음료", "아메리카노, 카페라떼", _ONDO)
    ),
    "sandwich": Menu(
        items=shelf(
            "Subs", "Turkey Breast, Italian B.M.T., Meatball Marinara, Tuna, Steak & Cheese, Veggie Delite", *_SUB
        )
        + shelf("Sides", "Chips, Chocolate Chip Cookie, Oatmeal Raisin Cookie, Broccoli Cheddar Soup")
        + shelf("Drinks", "Coke, Diet Coke, Sprite, Iced Tea", group("Size", "Small, Medium, Large"))
        + shelf("Drinks", "Bottled Water, Apple Juice")
    ),
    "tacos": Menu(
        items=shelf("Mains", "Burrito, Burrito Bowl, Quesadilla, Salad", *_FILLING)
        + shelf(
            "Tacos",
            "Al Pastor Taco, Carne Asada Taco, Baja Fish Taco",
            group("Tortilla", "Corn, Flour"),
            group("Remove", "Onions, Cilantro", many=True),
        )
        + shelf("Sides", "Chips & Guac, Chips & Salsa, Elote, Churros")
        + shelf("Drinks", "Horchata, Jarritos, Mexican Coke, Lemonade", group("Size", "Regular, Large"))
    ),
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
