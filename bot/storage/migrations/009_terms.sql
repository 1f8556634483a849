-- A table no longer says what it is for, but what its opener asks of it.
UPDATE tables SET snapshot = json_set(
    json_remove(snapshot, '$.private', '$.home'),
    '$.terms',
    CASE json_extract(snapshot, '$.private.purpose')
        WHEN 'daily' THEN json_object(
            'feature', 'daily',
            'note', json_object(
                'day', json_extract(snapshot, '$.private.day'),
                'streak', json_extract(snapshot, '$.private.streak')
            ),
            'no_hints', json('true'),
            'shared_deal', json('true'),
            'closes_at', json_extract(snapshot, '$.private.until')
        )
        WHEN 'lesson' THEN json_object('feature', 'lesson', 'no_hints', json('true'))
        ELSE json_object(
            'feature', 'night',
            'parent_channel', json_extract(snapshot, '$.home'),
            'closed_seats', json('true'),
            'no_hints', json('true')
        )
    END
)
WHERE CASE WHEN json_valid(snapshot) THEN
    json_extract(snapshot, '$.home') > 0
    OR json_extract(snapshot, '$.private.purpose') IN ('daily', 'lesson')
END;
