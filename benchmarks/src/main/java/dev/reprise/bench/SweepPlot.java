package dev.reprise.bench;

import dev.reprise.bench.Medians.Cell;
import dev.reprise.bench.Medians.Phase;
import dev.reprise.bench.Timing.Contender;
import dev.reprise.bench.Timing.Shape;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Rectangle;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGraphics2D;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.plot.CombinedRangeXYPlot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Time against size on logarithmic axes: a row for each storage, and a panel in it for each phase. */
final class SweepPlot {
    private static final int WIDTH = 1100;
    private static final int ROW_HEIGHT = 420;

    private SweepPlot() {}

    static void write(Medians medians, Path file) throws IOException {
        System.setProperty("java.awt.headless", "true");
        SVGGraphics2D svg = canvas();
        List<String> storages = medians.storages();
        svg.setSVGCanvasSize(new Dimension(WIDTH, ROW_HEIGHT * storages.size()));
        for (int i = 0; i < storages.size(); i++) {
            row(medians, storages.get(i)).draw(svg, new Rectangle(0, i * ROW_HEIGHT, WIDTH, ROW_HEIGHT));
        }
        try (Writer out = Files.newBufferedWriter(file)) {
            svg.stream(out, true);
        }
    }

    private static JFreeChart row(Medians medians, String storage) {
        CombinedRangeXYPlot row = new CombinedRangeXYPlot(axis("seconds", 10));
        row.setGap(20);
        for (Phase phase : Phase.values()) {
            row.add(panel(medians, storage, phase));
        }
        // Each panel would add its own copy of every entry.
        Map<String, LegendItem> entries = new LinkedHashMap<>();
        LegendItemCollection all = row.getLegendItems();
        for (int i = 0; i < all.getItemCount(); i++) {
            entries.putIfAbsent(all.get(i).getLabel(), all.get(i));
        }
        LegendItemCollection legend = new LegendItemCollection();
        entries.values().forEach(legend::add);
        row.setFixedLegendItems(legend);
        JFreeChart chart = new JFreeChart(storage, row);
        chart.setBackgroundPaint(Color.WHITE);
        return chart;
    }

    private static XYPlot panel(Medians medians, String storage, Phase phase) {
        XYSeriesCollection lines = new XYSeriesCollection();
        XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer();
        renderer.setLegendLine(new Line2D.Double(-16, 0, 16, 0));
        for (Contender contender : Contender.values()) {
            boolean isLimit = contender == Contender.LIMIT;
            for (Shape shape : isLimit ? List.of(Shape.DENSE) : List.of(Shape.values())) {
                XYSeries line = new XYSeries(contender.label + (isLimit ? "" : ": " + shape.label));
                for (Cell cell : medians.cells(storage)) {
                    double millis = medians.of(cell, contender, phase).orElse(0);
                    if (cell.shape() == shape && millis > 0) {
                        line.add((double) cell.bytes() / (1 << 30), millis / 1000);
                    }
                }
                if (!line.isEmpty()) {
                    style(renderer, lines.getSeriesCount(), contender, shape);
                    lines.addSeries(line);
                }
            }
        }
        return new XYPlot(lines, axis(phase.label + ", by GiB on the device", 4), null, renderer);
    }

    private static void style(XYLineAndShapeRenderer renderer, int series, Contender contender, Shape shape) {
        renderer.setSeriesPaint(
                series,
                switch (contender) {
                    case PEER -> new Color(0xd55e00);
                    case REPRISE -> new Color(0x0072b2);
                    case LIMIT -> Color.GRAY;
                });
        float[] dashes = shape.isSparse ? new float[] {4, 4} : null;
        renderer.setSeriesStroke(
                series, new BasicStroke(1.5f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
        renderer.setSeriesShape(
                series, shape.isMany ? new Rectangle(-3, -3, 6, 6) : new Ellipse2D.Double(-3, -3, 6, 6));
        renderer.setSeriesShapesFilled(series, !shape.isMany);
    }

    private static LogAxis axis(String label, int base) {
        LogAxis axis = new LogAxis(label);
        axis.setBase(base);
        axis.setTickUnit(new NumberTickUnit(1));
        axis.setNumberFormatOverride(new DecimalFormat("0.#####", DecimalFormatSymbols.getInstance(Locale.ROOT)));
        return axis;
    }

    private static SVGGraphics2D canvas() {
        try {
            return new SVGGraphics2D(DocumentBuilderFactory.newDefaultNSInstance()
                    .newDocumentBuilder()
                    .newDocument());
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }
}
