//! Tiny ALBERTs with random weights, which stand in for the published models.

use std::fs;
use std::path::Path;

use anyhow::Result;
use serde_json::{Map, json};

use crate::language::{Class, Writer};

const WIDTH: usize = 32;
const POSITIONS: usize = 512;

/// Fills the download cache under `home`, which is the value for `HF_HOME`.
pub fn write(home: &Path) -> Result<()> {
    let special = ["<pad>", "<unk>", "[CLS]", "[SEP]", "[MASK]"].map(String::from);
    let words = Class::ALL.into_iter().flat_map(Class::words).map(|(word, _)| word).chain(["the"]);
    let letters = ('a'..='z').chain(['.', '▁']).map(String::from);
    let pieces = special.into_iter().chain(words.map(|word| format!("▁{word}"))).chain(letters);
    let pieces = Vec::from_iter(pieces.map(|piece| (piece, -5.0)));
    let tokenizer = json!({
        "added_tokens": [],
        "normalizer": {"type": "BertNormalizer", "lowercase": true, "strip_accents": true,
            "clean_text": false, "handle_chinese_chars": false},
        "model": {"type": "Unigram", "unk_id": 1, "vocab": pieces},
    });
    for (name, architecture) in [
        ("albert/albert-base-v2", "AlbertForMaskedLM"),
        ("sentence-transformers/all-MiniLM-L6-v2", "AlbertModel"),
    ] {
        let config = json!({
            "model_type": "albert", "architectures": [architecture], "hidden_act": "gelu",
            "vocab_size": pieces.len(), "max_position_embeddings": POSITIONS,
            "hidden_size": WIDTH, "intermediate_size": WIDTH,
            "num_hidden_layers": 1, "num_attention_heads": 1,
        });
        let folder = home.join("edu-text/models").join(name);
        fs::create_dir_all(folder.join("1_Pooling"))?;
        fs::write(folder.join("1_Pooling/config.json"), r#"{"pooling_mode": "mean"}"#)?;
        fs::write(folder.join("config.json"), config.to_string())?;
        fs::write(folder.join("tokenizer.json"), tokenizer.to_string())?;
        fs::write(folder.join("model.safetensors"), weights(pieces.len()))?;
    }
    Ok(())
}

/// A safetensors file, with the tensors under the names that `edu-lm` gives them.
fn weights(pieces: usize) -> Vec<u8> {
    let mut shapes = vec![
        ("embeddings.tokens.weight".to_owned(), vec![pieces, WIDTH]),
        ("embeddings.positions.weight".into(), vec![POSITIONS, WIDTH]),
        ("head.bias".into(), vec![pieces]),
    ];
    let layer = "query key value attention_output attention_norm ffn_up ffn_down ffn_norm";
    let others = ["embeddings.norm", "head.dense", "head.norm"].map(String::from);
    for name in layer.split(' ').map(|part| format!("layer.0.{part}")).chain(others) {
        let sides = if name.ends_with("norm") { 1 } else { 2 };
        shapes.push((format!("{name}.weight"), vec![WIDTH; sides]));
        shapes.push((format!("{name}.bias"), vec![WIDTH]));
    }

    let (mut random, mut header, mut body) = (Writer::new(), Map::new(), Vec::new());
    for (name, shape) in shapes {
        let start = body.len();
        for _ in 0..shape.iter().product() {
            body.extend((random.about(0.0, 0.5) as f32).to_le_bytes());
        }
        let entry = json!({"dtype": "F32", "shape": shape, "data_offsets": [start, body.len()]});
        header.insert(name, entry);
    }
    let header = json!(header).to_string();
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &body].concat()
}
