# Each example's title, and the code that `show --before` and `show --after` print.
cart:
  title: Use a cart
  before: &till |
    total = 0
    for price in prices:
        total += price
    print(total)
  after: &cart |
    from shop import Cart

    cart = Cart()
    for price in prices:
        cart.add(price)
    print(cart.total())
free_gift:
  title: Add a gift
  before: *cart
  after: |
    from shop import Cart

    cart = Cart()
    for price in prices:
        cart.add(price)
    cart.add(0)
    print(cart.total())
wrap:
  title: Wrap
  before: *till
  after: |
    total = 0
    if prices:
        for price in prices:
            total += price
    print(total)
omitted:
  title: Omitted
  before: *till
  after: |
    import math
    total = 0
    for price in prices:
        total += price
    print(math.ceil(total))
gutters/stated_0: &area
  title: Stated 0
  before: "def area(side):\n    return side * side\n"
  after: "def area(side):\n    return side**2\n"
gutters/stated_1: {<<: *area, title: Stated 1}
gutters/stated_2: {<<: *area, title: Stated 2}
gutters/found_0: {<<: *area, title: Found 0}
gutters/found_1: {<<: *area, title: Found 1}
gutters/found_2: {<<: *area, title: Found 2}
gutters/overwritten:
  title: Overwritten
  before: "def area(side):\n    assert side\n    return side * side\n"
  after: "def area(side):\n    assert side\n    return side**2\n"
windows: {title: Größe, before: "size = \"S\"\n", after: "size = \"Ü\"\n"}
mark: {title: Mark, before: "size = 1\n", after: "size = 2  # (1)!\n"}
ignored: {title: Ignored, before: "rate = 2\nprint(rate)\n", after: "print(rate)\n"}
settings:
  title: Settings
  before: "shop:\n  open: false\n{\"open\": false}\nopen = false\n"
  after: "shop:\n  open: true\n{\"open\": true}\nopen = true\n"
pairs/whole: {title: Whole}
pairs/long: {title: Long}
pairs/function:
  title: Function
  before: "def tax(price):\n    return price * RATE\n"
  after: "def tax(price):\n    return round(price * RATE)\n"
pairs/class:
  title: Class
  before: "class Till:\n    def ring(self, price):\n        return price\n"
  after: "class Till:\n    def ring(self, price):\n        return tax(price)\n"
pairs/method:
  title: Method
  before: "def ring(self, price):\n    return price\n"
  after: "def ring(self, price):\n    return tax(price)\n"
pairs/region: {title: Region, before: "RATE = 1\n", after: "RATE = 2\n"}
plain:
  title: Plain
  before: "name = \"you\"\nprint(\"Hi\", name)\n"
  after: "name = \"you\"\nprint(\"Hello\", name)\n"
commit: {title: Open for longer, before: "closes = 17\ncloses: 17\n", after: "closes = 20\ncloses: 20\n"}
original:
  title: Original
  before: "for size in (1, 2):\n    print(size)\n"
  after: "for size in (1, 2):\n    print(size < 2)\n"
original_based: {title: Original based, before: "size = 1\nprint(size)\n", after: "size = 3\nprint(size)\n"}
