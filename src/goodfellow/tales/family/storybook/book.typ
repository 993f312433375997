// A square picture book. pdf.py puts book.json and the pictures beside this file.
#let book = json("book.json")
#let (cover, ..story, ending) = book.pages
#let title = cover.lines.first().text

#let side = 210mm
#let paper = rgb(..book.paper)
#let ink = rgb("#33284a")
#let night = rgb("#2b2460")
#let gold = rgb("#f6c453")
#let berry = rgb("#a3315b")
#let leaf = rgb("#1f6b4a")

#set document(title: title, author: "Puck")
#set page(width: side, height: side, margin: 0mm, fill: paper)
#set text(font: ("Fredoka", "Pretendard"), fill: ink, lang: "en", hyphenate: false)
#set par(leading: 0.62em, spacing: 0.95em, linebreaks: "optimized")
#set align(center)
// A very long word may break anywhere, rather than run off the page.
#show regex("\S{28,}"): word => word.text.clusters().map(box).join(sym.zws)

#let star(size, fill) = box(polygon(fill: fill, ..range(10).map(point => {
  let reach = size * if calc.even(point) { 0.5 } else { 0.23 }
  (size / 2 + reach * calc.sin(36deg * point), size / 2 - reach * calc.cos(36deg * point))
})))

#let stars(top-edge, bottom-edge) = for number in range(34) {
  let (x, y) = (calc.fract(number * 0.618034), calc.fract(number * number * 0.3247 + 0.13))
  // The middle is left to the words.
  let dx = if x < 0.5 { 4mm + x * 28mm } else { side - 7mm - (1 - x) * 28mm }
  place(top + left, dx: dx, dy: top-edge + y * (bottom-edge - top-edge), star(
    1.4mm + calc.rem(number, 3) * 1mm,
    gold.transparentize(calc.rem(number, 4) * 18%),
  ))
}

// In the largest type, up to `size`, that fits.
#let fitted(dy, width, height, size, body) = place(top + center, dy: dy, context {
  let size = size
  while size > 6pt and measure(block(width: width, text(size: size, body))).height > height { size -= 0.5pt }
  block(width: width, height: height, align(center + horizon, text(size: size, body)))
})

#let picture(sheet, ..how) = if sheet.picture != none {
  image(sheet.picture, alt: sheet.scene, fit: "cover", ..how)
}

#let words(lines) = {
  let runs = ()
  for (kind, text) in lines {
    if runs != () and runs.last().kind == kind { runs.last().text += " " + text } else { runs.push((kind: kind, text: text)) }
  }
  for run in runs {
    par(if run.kind == "story" { run.text } else if run.kind == "move" {
      text(fill: leaf, weight: 600, run.text)
    } else [
      #star(0.8em, gold) #text(fill: berry)[We chose: #text(weight: 600, run.text)] #star(0.8em, gold)
    ])
  }
}

#page(fill: night, {
  place(top, picture(cover, width: side, height: 142mm))
  place(top, dy: 128mm, curve(
    fill: night,
    stroke: 1.2mm + gold,
    curve.move((-5mm, 4mm)),
    curve.quad((side / 2, 22mm), (side + 5mm, 4mm)),
    curve.line((side + 5mm, 90mm)),
    curve.line((-5mm, 90mm)),
    curve.close(),
  ))
  stars(142mm, 203mm)
  fitted(147mm, 164mm, 38mm, 46pt, {
    set par(leading: 0.38em)
    text(fill: paper, weight: 600, title)
  })
  place(bottom + center, dy: -12mm, text(size: 15pt, fill: gold)[A story made with Puck])
})

#for (number, sheet) in story.enumerate(start: 1) {
  page(if sheet.framing == "bled" {
    fitted(13mm, 172mm, 58mm, 20pt, words(sheet.lines))
    place(bottom, picture(sheet, width: side, height: 128mm))
  } else {
    place(top + center, dy: 4mm, picture(sheet, height: 126mm))
    fitted(133mm, 172mm, 58mm, 20pt, words(sheet.lines))
    place(bottom + center, dy: -8mm, text(size: 11pt, fill: ink.lighten(25%), str(number)))
  })
}

#page(fill: night, {
  stars(4mm, 203mm)
  place(top + center, dy: 28mm, box(radius: 8mm, clip: true, stroke: 1.2mm + gold, picture(ending, width: 152mm, height: 95mm)))
  fitted(135mm, 164mm, 30mm, 52pt, text(fill: paper, weight: 600, ending.lines.first().text))
  place(bottom + center, dy: -24mm, text(size: 14pt, fill: gold)[Told in the Magic Mirror on #book.date])
})
