import java.io.FileReader;
import weka.classifiers.rules.JRip;
import weka.core.Instances;

/** For each path given, fits JRip on PATH.train and prints its accuracy on PATH.test and its size. */
public class JRipFolds {
    static Instances read(String path) throws Exception {
        Instances rows = new Instances(new FileReader(path));
        rows.setClassIndex(rows.numAttributes() - 1);
        return rows;
    }

    public static void main(String[] paths) throws Exception {
        for (String path : paths) {
            JRip model = new JRip();
            model.buildClassifier(read(path + ".train"));
            Instances test = read(path + ".test");
            double right = 0, conditions = 0;
            for (int i = 0; i < test.numInstances(); i++) {
                if (model.classifyInstance(test.instance(i)) == test.instance(i).classValue()) right++;
            }
            for (Object rule : model.getRuleset().toArray()) {
                conditions += ((weka.classifiers.rules.Rule) rule).size();
            }
            int rules = model.getRuleset().size() - 1;
            System.out.println(100 * right / test.numInstances() + " " + rules + " " + conditions);
        }
    }
}
