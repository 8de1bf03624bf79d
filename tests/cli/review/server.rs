use super::*;

#[test]
fn only_the_own_page_with_the_token_gets_in() {
    let folder = graded_class();
    let review = Review::start(&folder, "out");
    let (path, host) = (&review.path, format!("Host: {}", review.host));
    assert!(review.host.starts_with("127.0.0.1:") && path.len() == 34, "{}", review.address);
    assert_ne!(Review::start(&folder, "out").path, *path);

    let edit = json!({ "layout": "", "ask": "edit", "since": 0, "edit": mark("2", "1") }).to_string();
    let with_origin = |origin: &str| vec![host.clone(), format!("Origin: {origin}")];
    let wrong = format!("/{}/", "0".repeat(32));
    for (path, headers) in [
        ("/", vec![host.clone()]),
        (&wrong, vec![host.clone()]),
        (path, vec![]),
        (path, vec![host.replace("127.0.0.1", "other.example")]),
        (path, vec!["Host: 127.0.0.1:1".to_owned()]),
        (path, with_origin("http://other.example")),
        (path, with_origin("null")),
    ] {
        for start in [format!("GET {path}"), format!("POST {path}api")] {
            let (status, body) = review.request(&start, &headers, &edit);
            assert!(status == 403 && !body.contains("Ann"), "{start} {headers:?}: {status}");
        }
    }
    assert!(!folder.read("out/adjustments.csv").contains("why"));
    assert_eq!(
        review.request(&format!("POST {path}api"), &with_origin(&format!("http://{}", review.host)), &edit).0,
        200
    );
    assert!(folder.read("out/adjustments.csv").contains("why"));

    for name in [
        "report.json",
        "matches.csv",
        "../class.csv",
        "feedback/../report.json",
        "feedback/%2e%2e/grades.csv",
    ] {
        assert_eq!(review.own("GET", name, "").0, 404, "{name}");
    }
    assert!(review.own("GET", "feedback/2.html", "").1.contains("2 Bo"));
    assert_eq!(review.own("POST", "api", "{").0, 400);
}

#[test]
fn what_cannot_be_opened_is_said() {
    let folder = graded_class();
    folder.judge("review in --no-open").exits(2).says("there is no report.json here");
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    folder
        .judge(&format!("review out --no-open --port {port}"))
        .exits(2)
        .says(&format!("cannot listen on port {port}"));
    folder.write("out/comments.csv", "student,problem,comment,line\n2,sum,hm,top\n");
    folder.judge("review out --no-open").exits(2).says("comments.csv:2").says("`top` is no line's number");
}
